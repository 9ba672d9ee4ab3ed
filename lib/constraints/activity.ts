const DECAY = 0.95;
const RESCALE_AT = 1e100;

/** A heap of variables, with those on top that took part in the most recent conflicts. */
export class Activity {
  private readonly score: number[] = [];
  private readonly heap: number[] = [];
  private readonly place: number[] = [];
  private increment = 1;

  /** How many variables it knows. They are numbered from 0. */
  get size(): number {
    return this.score.length;
  }

  /** One more, which is off the heap until it is restored. Until the first conflict, the earliest comes first. */
  add(): void {
    this.score.push(1 / (this.size + 2));
    this.place.push(-1);
  }

  restore(variable: number): void {
    if (this.place[variable]! < 0) this.rise(variable, this.heap.length);
  }

  bump(variable: number): void {
    this.score[variable]! += this.increment;
    if (this.place[variable]! >= 0) this.rise(variable, this.place[variable]!);
  }

  decay(): void {
    if ((this.increment /= DECAY) < RESCALE_AT) return;
    this.score.forEach((score, variable) => (this.score[variable] = score / RESCALE_AT));
    this.increment /= RESCALE_AT;
  }

  /** The heap may not be empty. */
  pop(): number {
    const { heap, score } = this;
    const top = heap[0]!;
    const last = heap.pop()!;
    this.place[top] = -1;
    if (top === last) return top;
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && score[heap[child + 1]!]! > score[heap[child]!]!) child++;
      if (score[heap[child]!]! <= score[last]!) break;
      this.put(heap[child]!, at);
    }
    this.put(last, at);
    return top;
  }

  private rise(variable: number, from: number): void {
    const { heap, score } = this;
    let at = from;
    for (; at > 0 && score[heap[(at - 1) >> 1]!]! < score[variable]!; at = (at - 1) >> 1) {
      this.put(heap[(at - 1) >> 1]!, at);
    }
    this.put(variable, at);
  }

  private put(variable: number, at: number): void {
    this.heap[at] = variable;
    this.place[variable] = at;
  }
}

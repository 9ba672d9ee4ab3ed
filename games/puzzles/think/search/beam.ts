// Beam search: after each move only the most promising positions are kept, so time and memory follow from the breadth.

/** A puzzle that is solved by a sequence of moves. A position is a fixed number of bytes; a move is any integer from 0. */
export interface Space {
  start: Uint8Array;
  /** Those worth trying. `last` led here, and is undefined at the start. */
  moves(position: Uint8Array, last: number | undefined): ArrayLike<number>;
  /** Changes the position in place. */
  play(position: Uint8Array, move: number): void;
  /** 0 when solved, Infinity when lost, and otherwise the lower the better. Only those after as many moves are compared. */
  distance(position: Uint8Array): number;
  /** A sure but long way to the end. A search that has stopped getting nearer takes it, from the nearest position met. */
  finish?(position: Uint8Array): number[] | undefined;
}

export interface Outcome {
  moves?: number[];
  /** Without those: the moves to the nearest position that was met. */
  deadEnd?: number[];
  /** No position was left out, so `moves` is as short as can be, or there is none that is short enough. */
  isExhaustive: boolean;
  /** How many positions were tried. */
  effort: number;
}

/** How each of the positions after some number of moves came about. */
interface Layer {
  parents: Int32Array;
  moves: Int32Array;
}

const MOST_REMEMBERED = 2 ** 22;
const MOVES_WITHOUT_PROGRESS = 15;
const PARENTS_BETWEEN_CHECKS = 64;

/** Looks for a solution of fewer than `toBeat` moves. */
export function beamSearch(space: Space, breadth: number, toBeat: number, checkTime: () => void): Outcome {
  if (space.distance(space.start) === 0) return { moves: [], isExhaustive: true, effort: 0 };
  // Whole words are quicker to copy and to hash than bytes.
  const size = Math.ceil(space.start.length / 4);
  const words = new Int32Array(size);
  const position = new Uint8Array(words.buffer, 0, space.start.length);
  const met = new Int32Array(Math.min(MOST_REMEMBERED, 2 ** Math.ceil(Math.log2(breadth * 256))));
  let [parents, children] = [new Beam(breadth, size), new Beam(breadth, size)];
  const layers: Layer[] = [];
  let [effort, isExhaustive] = [0, true];
  let nearest = { distance: Infinity, depth: 0, parent: 0, move: 0 };

  position.set(space.start);
  isNew(met, words);
  parents.offer(words, 0, 0, 0);
  while (parents.count > 0 && layers.length + 1 < toBeat) {
    for (let parent = 0; parent < parents.count; parent++) {
      if (parent % PARENTS_BETWEEN_CHECKS === 0) checkTime();
      parents.load(parent, words);
      const moves = space.moves(position, layers.at(-1)?.moves[parent]);
      effort += moves.length;
      for (let at = 0; at < moves.length; at++) {
        parents.load(parent, words);
        space.play(position, moves[at]!);
        if (!isNew(met, words)) continue;
        const distance = space.distance(position);
        if (distance === 0) return { moves: [...movesTo(layers, parent), moves[at]!], isExhaustive, effort };
        if (distance < nearest.distance) nearest = { distance, depth: layers.length, parent, move: moves[at]! };
        children.offer(words, distance, parent, moves[at]!);
      }
    }
    layers.push(children.close());
    isExhaustive &&= children.cut === Infinity;
    [parents, children] = [children, parents.emptied()];
    if (space.finish && !isExhaustive && layers.length > nearest.depth + MOVES_WITHOUT_PROGRESS) break;
  }
  if (isExhaustive) return { isExhaustive, effort };

  const opening = [...movesTo(layers.slice(0, nearest.depth), nearest.parent), nearest.move];
  const ending = space.finish?.(positionAfter(space, opening));
  const isShorter = ending && opening.length + ending.length < toBeat;
  return { moves: isShorter ? [...opening, ...ending] : undefined, deadEnd: opening, isExhaustive, effort };
}

export function positionAfter(space: Space, moves: number[]): Uint8Array {
  const position = space.start.slice();
  for (const move of moves) space.play(position, move);
  return position;
}

/** Keeps the `breadth` nearest of the positions offered. It has room for twice as many, and thins them out when full. */
class Beam {
  count = 0;
  /** A position this far off, or further, has no chance. */
  cut = Infinity;
  private readonly breadth: number;
  private readonly size: number;
  private readonly words: Int32Array;
  private readonly distances: Float64Array;
  private readonly parents: Int32Array;
  private readonly moves: Int32Array;

  constructor(breadth: number, size: number) {
    this.breadth = breadth;
    this.size = size;
    this.words = new Int32Array(2 * breadth * size);
    this.distances = new Float64Array(2 * breadth);
    this.parents = new Int32Array(2 * breadth);
    this.moves = new Int32Array(2 * breadth);
  }

  offer(words: Int32Array, distance: number, parent: number, move: number): void {
    if (distance >= this.cut) return;
    for (let word = 0; word < this.size; word++) this.words[this.count * this.size + word] = words[word]!;
    this.distances[this.count] = distance;
    this.parents[this.count] = parent;
    this.moves[this.count++] = move;
    if (this.count === 2 * this.breadth) this.thin();
  }

  load(index: number, words: Int32Array): void {
    for (let word = 0; word < this.size; word++) words[word] = this.words[index * this.size + word]!;
  }

  close(): Layer {
    if (this.count > this.breadth) this.thin();
    return { parents: this.parents.slice(0, this.count), moves: this.moves.slice(0, this.count) };
  }

  emptied(): this {
    [this.count, this.cut] = [0, Infinity];
    return this;
  }

  private thin(): void {
    const { breadth, size, words, distances, parents, moves } = this;
    const sorted = distances.slice(0, this.count).sort();
    this.cut = sorted[breadth - 1]!;
    let roomAtCut = breadth - sorted.indexOf(this.cut);
    for (let from = 0, to = 0; to < breadth; from++) {
      if (distances[from]! > this.cut || (distances[from] === this.cut && roomAtCut-- <= 0)) continue;
      for (let word = 0; word < size; word++) words[to * size + word] = words[from * size + word]!;
      distances[to] = distances[from]!;
      parents[to] = parents[from]!;
      moves[to++] = moves[from]!;
    }
    this.count = breadth;
  }
}

/** One hash picks a slot and another is kept in it. A slot may be overwritten, which only costs a repeat. */
function isNew(met: Int32Array, words: Int32Array): boolean {
  let slot = 1;
  let print = 1;
  for (let word = 0; word < words.length; word++) {
    slot = Math.imul(slot ^ words[word]!, 0x9e37_79b1);
    slot ^= slot >>> 15;
    print = Math.imul(print ^ words[word]!, 0x85eb_ca6b);
    print ^= print >>> 13;
  }
  slot = (Math.imul(slot, 0x9e37_79b1) >>> 10) & (met.length - 1);
  if (met[slot] === (print | 1)) return false;
  met[slot] = print | 1;
  return true;
}

function movesTo(layers: Layer[], last: number): number[] {
  const moves: number[] = [];
  for (let depth = layers.length - 1, at = last; depth >= 0; at = layers[depth--]!.parents[at]!) {
    moves.push(layers[depth]!.moves[at]!);
  }
  return moves.reverse();
}

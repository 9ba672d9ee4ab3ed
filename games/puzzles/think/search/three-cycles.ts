// A sure way to sort tiles: a sequence of moves that exchanges just three of them can be set up for any three.
import { range } from '../../../../lib/geometry/statistics.ts';

/** For each cell, where its tile goes. */
export type Permutation = ArrayLike<number>;

const [MOST_SET_UPS, MOST_SCATTERED] = [5, 600];

interface Sequence {
  moves: number[];
  to: number[];
}

/**
 * Gives a function from each tile's cell, by its home, to moves that sort them. That gives nothing if the moves have no
 * such sequence for the tiles in question. Move `2k + 1` must undo move `2k`.
 */
export function sortingByThrees(moves: Permutation[], checkTime: () => void) {
  const cycles = new Cycles(moves, checkTime);
  return (places: Uint8Array): number[] | undefined => {
    // Exchanges of three are even, so an odd position takes one more move first.
    for (const opening of [[], ...range(moves.length).map((move) => [move])]) {
      const left = [...places].map((cell) => opening.reduce((at, move) => moves[move]![at]!, cell));
      const answer = [...opening];
      for (let cycle = cycles.bestFor(left); cycle; cycle = cycles.bestFor(left)) {
        checkTime();
        answer.push(...cycles.movesOf(cycle));
        for (const [home, cell] of left.entries()) {
          if (cycle.includes(cell)) left[home] = cycle[(cycle.indexOf(cell) + 1) % 3]!;
        }
      }
      if (left.every((cell, home) => cell === home)) return withoutUndoing(answer);
    }
    return undefined;
  };
}

function withoutUndoing(moves: number[]): number[] {
  const kept: number[] = [];
  for (const move of moves) {
    if (kept.at(-1) === (move ^ 1)) kept.pop();
    else kept.push(move);
  }
  return kept;
}

/** The shortest known way to send the tile in one cell to a second, that one's to a third, and that one's to the first. */
class Cycles {
  private readonly count: number;
  /** By the three cells. 0 where there is none. */
  private readonly lengths: Uint8Array;
  private readonly setUps: Uint16Array;
  private readonly cores = new Map<number, number[]>();

  constructor(
    private readonly moves: Permutation[],
    checkTime: () => void,
  ) {
    const count = (this.count = moves[0]!.length);
    [this.lengths, this.setUps] = [new Uint8Array(count ** 3), new Uint16Array(count ** 3)];
    const byLength: number[][] = [];
    const note = (key: number, length: number) => {
      if (this.lengths[key] !== 0 && this.lengths[key]! <= length) return false;
      this.lengths[key] = length;
      return (byLength[length] ??= []).push(key) > 0;
    };
    for (const { moves: core, to } of commutatorsOfThree(moves, checkTime)) {
      const first = to.findIndex((next, cell) => next !== cell);
      const key = this.keyOf(first, to[first]!, to[to[first]!]!);
      if (note(key, core.length)) this.cores.set(key, core);
    }
    for (let length = 0; length < byLength.length; length++) {
      checkTime();
      for (const key of byLength[length] ?? []) {
        const [a, b, c] = this.cellsOf(key);
        moves.forEach((to, move) => {
          const next = this.keyOf(to[a]!, to[b]!, to[c]!);
          if (!note(next, length + 2)) return;
          this.setUps[next] = move ^ 1;
          this.cores.delete(next);
        });
      }
    }
  }

  /** The one that takes the fewest moves for what it achieves. `places` has each tile's cell, by its home. */
  bestFor(places: number[]): number[] | undefined {
    const astray = places.filter((cell, home) => cell !== home);
    let [best, leastCost] = [undefined as number[] | undefined, Infinity];
    for (const home of astray) {
      const cell = places[home]!;
      for (const third of astray) {
        const length = this.lengths[this.keyOf(cell, home, third)]!;
        const sentHome = 1 + Number(places[third] === home) + Number(places[cell] === third);
        if (length > 0 && length / sentHome < leastCost) [best, leastCost] = [[cell, home, third], length / sentHome];
      }
    }
    return best;
  }

  movesOf([a, b, c]: number[]): number[] {
    const key = this.keyOf(a!, b!, c!);
    const setUp = this.setUps[key]!;
    return (
      this.cores.get(key) ?? [setUp, ...this.movesOf([a, b, c].map((cell) => this.moves[setUp]![cell!]!)), setUp ^ 1]
    );
  }

  /** The same, whichever of the three is named first. */
  private keyOf(a: number, b: number, c: number): number {
    if (b < a || c < a) return this.keyOf(b, c, a);
    return (a * this.count + b) * this.count + c;
  }

  private cellsOf(key: number): [number, number, number] {
    return [Math.floor(key / this.count ** 2), Math.floor(key / this.count) % this.count, key % this.count];
  }
}

/** Doing one thing, then another, and undoing both moves little. If the two share just one cell, it moves three tiles. */
function commutatorsOfThree(moves: Permutation[], checkTime: () => void): Sequence[] {
  const cells = range(moves[0]!.length);
  const sequenceOf = (some: number[]) => ({
    moves: some,
    to: cells.map((cell) => some.reduce((at, move) => moves[move]![at]!, cell)),
  });
  const undone = (some: number[]) => some.map((move) => move ^ 1).reverse();
  const commutator = (a: Sequence, b: Sequence) =>
    sequenceOf([...a.moves, ...b.moves, ...undone(a.moves), ...undone(b.moves)]);
  const movedBy = ({ to }: Sequence) => cells.filter((cell) => to[cell] !== cell);
  const sharingOne = (some: Sequence[], others: Sequence[]) =>
    some.flatMap((one) => {
      checkTime();
      const own = movedBy(one);
      return others
        .filter(({ to }) => own.filter((cell) => to[cell] !== cell).length === 1)
        .flatMap((other) => [commutator(one, other), commutator(other, one)]);
    });
  const singles = range(moves.length).map((move) => sequenceOf([move]));
  let small = singles
    .flatMap((one) => singles.filter((other) => other.moves[0]! > one.moves[0]!).map((other) => commutator(one, other)))
    .filter((four) => movedBy(four).length > 3);
  const found = [...sharingOne(singles, singles), ...sharingOne(small, singles)];
  // Large blocks overlap in several cells, until other moves have scattered those.
  for (let setUps = 0; found.length === 0 && setUps < MOST_SET_UPS; setUps++) {
    const scattered = small.flatMap((one) => moves.map((_, move) => sequenceOf([move, ...one.moves, move ^ 1])));
    small = [...new Map(scattered.map((one) => [movedBy(one).join(), one])).values()].slice(0, MOST_SCATTERED);
    found.push(...sharingOne(small, singles));
  }
  return found;
}

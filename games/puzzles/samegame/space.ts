import { cellsOf } from '../kit/index.ts';
import type { Space } from '../kit/think.ts';
import { NONE, type SameGame } from './rules.ts';

/** A position holds each column from the bottom up, with an empty rim all round. A move is a place in a group. */
export function spaceOf(puzzle: SameGame): Space & { placeOf(cell: number): number } {
  const { width, height } = puzzle;
  const stride = height + 1;
  const placeOf = (cell: number) => ((cell % width) + 1) * stride + height - 1 - Math.floor(cell / width);
  const start = new Uint8Array((width + 2) * stride);
  for (const cell of cellsOf(puzzle)) start[placeOf(cell)] = puzzle.colours[cell]!;
  const [scratch, queue, counts] = [start.slice(), new Int32Array(start.length), new Int32Array(10)];
  const steps = [1, -1, stride, -stride];

  /** Gives the size of the group. */
  function erase(position: Uint8Array, first: number): number {
    const colour = position[first]!;
    let size = 1;
    [queue[0], position[first]] = [first, NONE];
    for (let at = 0; at < size; at++) {
      for (let way = 0; way < 4; way++) {
        const next = queue[at]! + steps[way]!;
        if (position[next] !== colour) continue;
        position[next] = NONE;
        queue[size++] = next;
      }
    }
    return size;
  }

  return {
    start,
    placeOf,
    moves(position) {
      scratch.set(position);
      const moves = [];
      for (let at = stride; at < scratch.length; at++) if (scratch[at] && erase(scratch, at) > 1) moves.push(at);
      return moves;
    },
    play(position, move) {
      erase(position, move);
      let to = stride;
      for (let foot = stride; foot < position.length; foot += stride) {
        let top = to;
        for (let at = foot; at < foot + height; at++) {
          const colour = position[at]!;
          position[at] = NONE;
          if (colour) position[top++] = colour;
        }
        if (top > to) to += stride;
      }
    },
    // About the number of groups, where a square that is alone counts for more.
    distance(position) {
      let [groups, alone, squares] = [0, 0, 0];
      counts.fill(0);
      for (let at = stride; at < position.length; at++) {
        const colour = position[at]!;
        if (colour === NONE) continue;
        counts[colour]!++;
        squares++;
        const isOnOne = position[at - 1] === colour;
        const isBesideOne = position[at - stride] === colour;
        if (isOnOne && isBesideOne) groups -= Number(position[at - stride - 1] !== colour);
        if (isOnOne || isBesideOne) continue;
        groups++;
        if (position[at + 1] !== colour && position[at + stride] !== colour) alone++;
      }
      if (squares === 0) return 0;
      return counts.includes(1) || alone === squares ? Infinity : Math.max(groups, 1) + alone / 4;
    },
  };
}

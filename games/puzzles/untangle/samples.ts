import type { Samples } from '../bench/sample-parts.ts';
import type { Point } from '../kit/index.ts';
import { solve } from '../think/solve.ts';
import { parseId, parsePlaces, printPlaces } from './rules.ts';

export default {
  ids: [
    '10:0-4,0-8,1-3,1-5,1-6,1-9,2-4,2-5,2-8,2-9,3-4,3-9,4-9,5-6,5-7,6-7,7-8',
    '6:0-1,0-2,0-4,0-5,1-2,1-3,1-5,2-3,4-5',
  ],
  hardest: ['25'],
  pictured: [],
  hasNoTop: true,
  night: { 1: '333333', 2: 'ffffff', 3: '888888' },
  played(id, { share }, random) {
    if (share === 0) return { moves: [] };
    const puzzle = parseId(id);
    const [homes, ends] = [parsePlaces(puzzle), parsePlaces(puzzle, solve({ game: 'untangle', id }, 20_000).solution)];
    const inPixels = homes.map((home, point) =>
      (random.next() < share ? ends[point]! : home).map((at) => Math.round(64 * at)),
    );
    return {
      moves: inPixels.map((place, point) => `P${point}:${place.join()}/64`),
      marks: printPlaces(inPixels.map(([x, y]): Point => [x! / 64, y! / 64])),
    };
  },
} satisfies Samples;

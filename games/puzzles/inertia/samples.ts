import { type Samples, wander } from '../bench/sample-parts.ts';
import { COMPASS } from '../kit/index.ts';
import { afterRoll, type Inertia, MINE, parseId, printId, printMarks, rollFrom } from './rules.ts';

const movesIn = (mayDie: boolean) => (puzzle: Inertia) =>
  COMPASS.flatMap((way, number): [string, () => Inertia][] => {
    const roll = puzzle.cells[puzzle.ball] === MINE ? [] : rollFrom(puzzle, puzzle.ball, way);
    const isPlayed = roll.length > 0 && (mayDie || puzzle.cells[roll.at(-1)!] !== MINE);
    return isPlayed ? [[String(number), () => afterRoll(puzzle, roll)]] : [];
  });

export default {
  ids: [
    '10x8:gwmsgwmmwmbsgmwSgwwbbwwssbbgbmbgggbswwwmswgssgsmsgmmbggmgssswbsmbwbmmgbmbwgwbssm',
    '15x12:mgwmmbgbgwmmwssbmwbswsmswwgbwssgbsbgmmbsggsgwbbmgwggbsggbbsgwbgsmbbbgsmssmgbgbwsbwwwbmmmggwgsggmmmbmbwwmsbswmssmgmsmmbsgbswwwgwwgwsmmwgsbbmmggmmwwsSbbwswbmswgwgwbwwbmsgmsgmsbwgssbs',
  ],
  hardest: ['20x16'],
  pictured: ['10x8', '15x12'],
  night: { 1: '888888', 2: '888888', 3: '444444', 6: '666666', 8: '555555' },
  played(id, { share, mistakeRate = 0 }, random) {
    const mayDie = mistakeRate > 0.06;
    const { moves, position } = wander(parseId(id), movesIn(mayDie), { share: mayDie ? 1 : share, most: 300 }, random);
    return { moves, id: printId(position), marks: printMarks(position) };
  },
  look: {
    presets: ['10x8', '10x8', '10x8', '8x10', '6x6', '7x5', '8x8', '15x12', '12x15', '20x16'],
    colours({ paper, ink, black, bevel, paint, error, shade, isDark }) {
      const wall = shade(isDark ? 0.3 : Math.max(0, paper[1] - 215) / 250);
      return [paper, ink, ...bevel(wall), paint([0, 255, 0]), error, black, paint([153, 255, 255]), wall];
    },
    originPx: (tile) => tile + 0.5,
  },
} satisfies Samples;

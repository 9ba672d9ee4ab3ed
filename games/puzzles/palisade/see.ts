import { type GridSize, range } from '../kit/index.ts';
import { numbersFrom, onEdges, type PuzzleReader, toNumber, toValue, weighed } from '../kit/see.ts';
import { parseId, printId } from './rules.ts';
import signs from './signs.ts';

/** By the grid's number of cells. */
const PRESET_AREAS: Record<number, number> = { 25: 5, 48: 6, 80: 8, 180: 10 };
const LARGEST_AREA = 20;
/** Against a preset's area. The rules are asked about one of these in any case, and about the other only if need be. */
const ODDS = { smaller: 0.06, larger: 0.01 };

const areasFor = ({ width, height }: GridSize) =>
  range(Math.min(LARGEST_AREA, (width * height) >> 1) + 1).filter((area) => area > 2 && (width * height) % area === 0);

/**
 * Only the app's status bar gives the regions' area, so the rules must tell it. The clues often allow a larger area than
 * the true one, and hardly ever a smaller.
 */
function areaOf(size: GridSize) {
  const usual = PRESET_AREAS[size.width * size.height];
  const oddsOf = (area: number) => (!usual || area === usual ? 1 : area < usual ? ODDS.smaller : ODDS.larger);
  return weighed(
    [0, 0],
    areasFor(size).map((area) => [String(area), oddsOf(area)]),
  );
}

export default {
  signs,
  allows: (size) => areasFor(size).length > 0,
  clues: (sight) => [...sight.clues('cell', numbersFrom(0, 3)), areaOf(sight)],
  toId(values, { width, height }, preset = '') {
    const area = Number(/n(\d+)/.exec(preset)?.[1] ?? values.at(-1));
    const clues = values.slice(0, -1).map(toNumber);
    return clues.length % area === 0 ? printId({ width, height, area, clues }) : undefined;
  },
  fromId: (id) => [...parseId(id).clues, parseId(id).area].map(toValue),
  marks: { on: 'edges', read: (sight) => sight.classes('edge') },
  hasLookAlikes: true,
  drawAnswers: (solution) => onEdges(solution, 'along'),
} satisfies PuzzleReader;

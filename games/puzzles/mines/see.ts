import { confidenceOf } from '../../../lib/imaging/grid/choice.ts';
import { SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import { Failure } from '../kit/index.ts';
import { certain, disc, inCells, likeliest, numbersFrom, oddsOf, renamed, weighed } from '../kit/see.ts';
import type { Choice, PuzzleReader, Sight } from '../kit/see.ts';
import { around, COVERED, EXPLODED, FLAG, isOpen, parseId, SAFE, UNREAD } from './rules.ts';
import signs, { DIGITS } from './signs.ts';

/** Only a wrong number can make a mine seem safe. */
const SURE = { number: 0.98, secondOpinion: 0.5, other: 0.8 };
const MOST_UNREAD_SHARE = 0.06;

/** A few cells in doubt are left unread: nothing is concluded from them, and they are not tapped. */
function read(sight: Sight): Choice[] {
  const [seen, digits] = [sight.clues('cell', numbersFrom(1, 8), ['0', FLAG, EXPLODED]), sight.classes('digit')];
  // The app has opened all round a 0.
  const isByZero = (at: number) => around(sight, at).some((next) => oddsOf(seen[next]!, '0') >= SURE.number);
  const cells = seen.map((cell, at) =>
    isByZero(at) && oddsOf(cell, COVERED) < SURE.number
      ? renamed(cell, (sign) => (sign === COVERED ? undefined : sign))
      : cell,
  );
  const isSure = cells.map((cell, at) => {
    const sign = likeliest(cell);
    if (DIGITS.includes(sign) && oddsOf(digits[at]!, sign) < SURE.secondOpinion) return false;
    const isTelling = isOpen(sign) && !(sign === '0' && isByZero(at));
    return sign !== SOMETHING_ELSE && confidenceOf(cell) >= (isTelling ? SURE.number : SURE.other);
  });
  const areFew = isSure.filter((one) => !one).length <= MOST_UNREAD_SHARE * cells.length;
  return cells.map((cell, at) => {
    if (isSure[at]) return cell;
    const odds = cell.options.map(({ value, cost }) => [value, Math.exp(-cost)] as const);
    return areFew ? certain(cell.place, UNREAD) : weighed(cell.place, [...odds, [SOMETHING_ELSE, 1]]);
  });
}

export default {
  signs,
  hasNoClues: true,
  clues: () => [],
  toId(_, { width, height }, preset) {
    if (!preset) return `${width}x${height}`;
    const { count, ...size } = parseId(preset);
    // Android turns a preset to suit the way that the phone is held.
    if (size.width * size.height !== width * height || ![width, height].includes(size.width))
      throw new Failure('bad-input', `The preset is ${preset}, but the grid is ${width}x${height}.`);
    return `${width}x${height}${count === undefined ? '' : `n${count}`}`;
  },
  fromId: () => [],
  marks: { on: 'cells', read },
  drawAnswers: (solution) => inCells(solution, (sign) => (sign === SAFE ? disc() : '')),
} satisfies PuzzleReader;

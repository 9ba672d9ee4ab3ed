import { range } from '../../../lib/geometry/statistics.ts';
import { type Choice, choice, confidenceOf, likeliest } from '../../../lib/imaging/grid/choice.ts';
import { type Grid, SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import { probe } from '../../../lib/imaging/stages/probe.ts';
import { SURE } from '../rules/board.ts';
import { MARKS } from './classes.ts';
import { insetOf, nameOf, type Points } from './points.ts';

const asMarks = ({ place, options }: Choice) =>
  choice(
    place,
    options.map(({ value, cost }) => [MARKS[value] ?? value, cost] as const),
  );

const isDoubtful = (point: Choice) => likeliest(point) === SOMETHING_ELSE || confidenceOf(point) < SURE;

/** For the pictures of a reading's stages. */
export function tracePoints(grid: Grid, { size, inSquares, choices }: Points): void {
  if (!probe) return;
  const total = (value: string) => choices.filter((point) => likeliest(point) === value).length;
  const key = `${total('black')} black (X), ${total('white')} white (O), and ${total(SOMETHING_ELSE)} covered (?).`;
  probe.classes(grid, choices.map(asMarks), isDoubtful, key);
  const inset = insetOf(inSquares);
  probe.rulers(
    range(size).flatMap((line) => [
      { at: [line + inset, size + inset], text: nameOf([line, 0], size)[0]! },
      { at: [inset - 1, line + inset], text: nameOf([0, line], size).slice(1) },
    ]),
  );
}

// Which shade means what depends on the theme. Cells of one kind have one fill, so a sure one nearby settles a doubt.
import { distance } from '../../../../contracts/messages/geometry.ts';
import { median } from '../../../../lib/geometry/statistics.ts';
import { type Choice, confidenceOf, likeliest } from '../../../../lib/imaging/grid/choice.ts';
import type { Grid } from '../../../../lib/imaging/grid/grid.ts';
import { takeData } from '../../../../lib/imaging/opencv.ts';
import { boxAt, centred } from '../../rules/signs.ts';
import { weighed } from '../choices.ts';

/** A dark floor among lit cells can be taken for a wall at 0.98. */
const SURE = 0.995;
/** How many times brighter one fill is than another, and what that does to the odds of their being of a kind. */
const ALIKE = { ratio: 1.04, odds: 10 };
const UNLIKE = { ratio: 2.5, odds: 1e-4 };
/** Keeps the ratios of nearly black cells from being noise. */
const PEDESTAL = 24;

/** `fillOf` names the one fill that cells with a value have, if they have only one. */
export function byTheirFills(grid: Grid, cells: Choice[], fillOf: (value: string) => string | undefined): Choice[] {
  const sure = cells.filter((cell) => confidenceOf(cell) >= SURE);
  const levelOf = ({ place }: Choice) => PEDESTAL + median(takeData(grid.view(boxAt(place, centred(0.7)), 8, 8)));
  function oddsFor(cell: Choice, fill: string | undefined): number {
    const away = (other: Choice) => distance(other.place, cell.place);
    const [nearest] = sure
      .filter((other) => fill && fillOf(likeliest(other)) === fill)
      .sort((a, b) => away(a) - away(b));
    if (!nearest) return 1;
    const ratio = Math.exp(Math.abs(Math.log(levelOf(nearest) / levelOf(cell))));
    return ratio < ALIKE.ratio ? ALIKE.odds : ratio > UNLIKE.ratio ? UNLIKE.odds : 1;
  }
  return cells.map((cell) =>
    confidenceOf(cell) >= SURE
      ? cell
      : weighed(
          cell.place,
          cell.options.map(({ value, cost }) => [value, Math.exp(-cost) * oddsFor(cell, fillOf(value))]),
        ),
  );
}

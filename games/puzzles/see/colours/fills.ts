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
/** How far uneven light spreads the logarithm of one fill's brightness. */
const SPREAD = 0.14;
/** That two cells are of a kind, if their fills are the same, and if they are nothing alike. */
const ODDS = { most: 10, least: 1e-4 };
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
    const apart = Math.log(levelOf(nearest) / levelOf(cell)) / SPREAD;
    return Math.max(ODDS.least, ODDS.most * Math.exp(-(apart ** 2) / 2));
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

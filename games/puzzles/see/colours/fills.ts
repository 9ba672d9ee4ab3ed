// The network sees only a few cells around, and which shade means what depends on the theme and the exposure. But cells
// of one kind have one fill, so the rest of the grid settles it.
import { clamp, distance } from '../../../../contracts/messages/geometry.ts';
import { median, range } from '../../../../lib/geometry/statistics.ts';
import { type Choice, confidenceOf, likeliest } from '../../../../lib/imaging/grid/choice.ts';
import { type Grid, SOMETHING_ELSE } from '../../../../lib/imaging/grid/grid.ts';
import { takeData } from '../../../../lib/imaging/opencv.ts';
import { boxAt, centred } from '../../rules/signs.ts';
import { weighed } from '../choices.ts';

/** Of a cell that shows what its fill looks like, and of one that needs no check if it looks so. */
const CONFIDENCE = { example: 0.8, sure: 0.995 };
/** How far uneven light spreads the logarithm of a fill's brightness: so many times its usual deviation, within limits. */
const SPREAD = { times: 3, least: 0.08, most: 0.25 };
/** That a cell is of a kind: if it has its fill, if it is nothing like it, and if it would be `alone` but has another's. */
const ODDS = { most: 10, least: 1e-4, alone: 0.03 };
/** Keeps the ratios of nearly black cells from being noise. */
const PEDESTAL = 24;
const NEIGHBOURS = 3;
const MIDDLE = centred(0.7);

/** The logarithm of its red, green and blue. */
function shadeAt(grid: Grid, { place }: Choice): number[] {
  const rgb = takeData(grid.view(boxAt(place, MIDDLE), 8, 8));
  return range(3).map((channel) => Math.log(PEDESTAL + median(rgb.filter((_, at) => at % 3 === channel))));
}

const gap = (one: number[], other: number[]) =>
  Math.hypot(...one.map((level, at) => level - other[at]!)) / Math.sqrt(3);

/** `fillOf` names the one fill that cells with a value have, if they have only one. */
export function byTheirFills(grid: Grid, cells: Choice[], fillOf: (value: string) => string | undefined): Choice[] {
  const shades = new Map(cells.map((cell) => [cell, shadeAt(grid, cell)]));
  const shadeOf = (some: Choice[]) =>
    range(3).map((channel) => median(some.map((cell) => shades.get(cell)![channel]!)));
  const fillIn = (cell: Choice) => fillOf(likeliest(cell));
  const examples = cells.filter((cell) => fillIn(cell) && confidenceOf(cell) >= CONFIDENCE.example);
  if (examples.length === 0) return cells;
  const examplesOf = (fill?: string) => examples.filter((cell) => fillIn(cell) === fill);
  const usual = new Map([...new Set(examples.map(fillIn))].map((fill) => [fill, shadeOf(examplesOf(fill))]));
  const deviationOf = (cell: Choice) => gap(shades.get(cell)!, usual.get(fillIn(cell)) ?? shades.get(cell)!);
  const spread = clamp(SPREAD.times * median(examples.map(deviationOf)), SPREAD.least, SPREAD.most);

  /** From 0 to 1. Undefined if no other cell shows that fill. */
  function likenessOf(cell: Choice, fill?: string): number | undefined {
    const away = (other: Choice) => distance(other.place, cell.place);
    const others = examplesOf(fill).filter((other) => other !== cell);
    const nearest = others.sort((a, b) => away(a) - away(b)).slice(0, NEIGHBOURS);
    return nearest.length > 0 ? Math.exp(-((gap(shadeOf(nearest), shades.get(cell)!) / spread) ** 2) / 2) : undefined;
  }
  function oddsFor(cell: Choice, fill?: string): number {
    if (!fill || fill === SOMETHING_ELSE) return 1;
    const likeness = likenessOf(cell, fill);
    if (likeness !== undefined) return Math.max(ODDS.least, ODDS.most * likeness);
    return Math.max(ODDS.alone, 1 - Math.max(...[...usual.keys()].map((other) => likenessOf(cell, other) ?? 0)));
  }
  return cells.map((cell) =>
    confidenceOf(cell) >= CONFIDENCE.sure && deviationOf(cell) < spread
      ? cell
      : weighed(
          cell.place,
          cell.options.map(({ value, cost }) => [value, Math.exp(-cost) * oddsFor(cell, fillOf(value))]),
        ),
  );
}

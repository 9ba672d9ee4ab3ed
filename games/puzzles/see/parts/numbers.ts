import type { Point } from '../../../../contracts/messages/geometry.ts';
import { median, quantile } from '../../../../lib/geometry/statistics.ts';
import { centreOf, EMPTY } from '../../rules/grid.ts';
import { findInk, type Ink } from '../digits/ink.ts';
import { readText, type Vocabulary } from '../digits/text.ts';
import { boxAround, type Cells, perGrid } from '../grid/cells.ts';
import { certain, choice, type Choice, costOf } from './choice.ts';
import { fillsOf } from './fills.ts';

/** A place where a number may stand. */
export interface Spot {
  place: Point;
  ink?: Ink;
  /** That something is written there. */
  evidence: number;
}

const SHORTEST = 0.16;
/** Fainter than this share of its fellows, ink is a stain, or print that shows through the paper. */
const FAINT_SHARE = 0.3;
const FAINTEST = 0.06;

const heightOf = ({ box }: Ink): number => box.bottom - box.top;

/** Weighs each ink against the others, since contrast and size are the picture's own. */
export function spotsOf(places: Point[], inks: (Ink | undefined)[]): Spot[] {
  const tall = inks.filter((ink): ink is Ink => ink !== undefined && heightOf(ink) > SHORTEST);
  const strongest = quantile(
    tall.map(({ strength }) => strength),
    0.97,
  );
  const clear = tall.filter(({ strength }) => strength > 0.5 * strongest);
  const faint = Math.max(FAINTEST, FAINT_SHARE * median(clear.map(({ strength }) => strength)));
  const short = Math.max(SHORTEST, 0.5 * median(clear.map(heightOf)));
  return places.map((place, at) => {
    const ink = inks[at];
    const evidence = ink && heightOf(ink) > short ? 8 * Math.log(ink.strength / faint) : -Infinity;
    return { place, ink, evidence };
  });
}

const cellInks = perGrid(() => new Map<number, Ink | undefined>());

/** Dark ink in the middle of a cell that is not black. */
export function inkIn(cells: Cells, cell: number): Ink | undefined {
  const known = cellInks(cells);
  if (!known.has(cell) && !(fillsOf(cells)[cell]!.darkness > 0))
    known.set(cell, findInk(cells, boxAround(centreOf(cells, cell), 0.41)));
  return known.get(cell);
}

/** From the ink in each cell. */
export const spotsIn = (cells: Cells, inks: (Ink | undefined)[]): Spot[] =>
  spotsOf(
    cells.map((centre) => centre),
    inks,
  );

export const cellSpots = perGrid((cells) => {
  const inks = cells.map((_, cell) => inkIn(cells, cell));
  return spotsIn(cells, inks);
});

export const writtenShare = (spots: Spot[]): number =>
  spots.filter(({ evidence }) => evidence > 0).length / spots.length;

/** What is written at a spot, or `blank`. */
export function readSpot(cells: Cells, { place, ink, evidence }: Spot, vocabulary: Vocabulary, blank = EMPTY): Choice {
  if (!ink || evidence < -7) return certain(place, blank);
  const texts = [...readText(cells, ink, vocabulary)].map(([text, cost]) => [text, cost + costOf(evidence)] as const);
  return choice(place, [...texts, [blank, costOf(-evidence)]]);
}

export const toNumber = (value: string): number | null => (value === EMPTY ? null : Number(value));
export const toValue = (clue: number | string | null): string => String(clue ?? EMPTY);

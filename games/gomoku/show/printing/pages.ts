import type { Point } from '../../../../contracts/messages/geometry.ts';
import { sidesOf } from '../../../../contracts/rig/areas.ts';
import { type Area, bar, BLACK, cross, type Page, type Shape } from './drawing.ts';

export const PAPERS = { a4: [210, 297], letter: [215.9, 279.4], a3: [297, 420] } satisfies Record<string, Point>;
export type Paper = keyof typeof PAPERS;

/** What most printers cannot reach. */
const MARGIN_MM = 5;
const FOOTER_MM = 16;
/** A tile shows this much of its neighbours, so that a cut that strays leaves no white line. */
const BLEED_MM = 2;
/** Around a tile, for the bleed and the alignment marks. */
const BORDER_MM = 6;
const RULER_MM = 100;

export interface Poster {
  title: string;
  shapes: Shape[];
  bounds: Area;
  /** The Y at which a seam does least harm. */
  bestSeamMm: number;
}

/** On as few pages as possible, at its true size. Tiles run from the back left, by rows. */
export function paginate(poster: Poster, paper: Paper): Page[] {
  const [short, long] = PAPERS[paper];
  const ways: Point[] = [
    [long, short],
    [short, long],
  ];
  const [fewest] = ways.map((sizeMm) => tile(poster, sizeMm)).sort((a, b) => a.length - b.length);
  return fewest!;
}

function tile({ title, shapes, bounds, bestSeamMm }: Poster, sizeMm: Point): Page[] {
  const room: Point = [sizeMm[0] - 2 * MARGIN_MM, sizeMm[1] - 2 * MARGIN_MM - FOOTER_MM];
  const isWhole = sidesOf(bounds).every((mm, axis) => mm <= room[axis]!);
  const columns = isWhole ? [bounds.xMm] : split(bounds.xMm, room[0] - 2 * BORDER_MM);
  const rows = isWhole ? [bounds.yMm] : split(bounds.yMm, room[1] - 2 * BORDER_MM, bestSeamMm).reverse();

  return rows.flatMap((yMm, row) =>
    columns.map((xMm, column) => {
      const shift: Point = [(sizeMm[0] - xMm[0] - xMm[1]) / 2, (sizeMm[1] + FOOTER_MM - yMm[0] - yMm[1]) / 2];
      const area: Area = { xMm: [xMm[0] - BLEED_MM, xMm[1] + BLEED_MM], yMm: [yMm[0] - BLEED_MM, yMm[1] + BLEED_MM] };
      const place = `Row ${row + 1} of ${rows.length} from the back, column ${column + 1} of ${columns.length}.`;
      const notes = isWhole
        ? [title]
        : [title, `${place} Cut through the crosses, and join them to their neighbours'.`];
      const marks = isWhole ? [] : alignmentMarks({ xMm, yMm }, bounds, shift);
      return { sizeMm, shapes: [{ type: 'window', area, shift, shapes }, ...marks, ...footer(notes)] };
    }),
  );
}

function split([low, high]: Point, mostMm: number, preferred?: number): Point[] {
  const count = Math.ceil((high - low) / mostMm);
  if (preferred !== undefined && count > 1) {
    const parts = [...split([low, preferred], mostMm), ...split([preferred, high], mostMm)];
    if (parts.length === count) return parts;
  }
  const edge = (index: number) => (index === count ? high : low + ((high - low) * index) / count);
  return Array.from({ length: count }, (_, index) => [edge(index), edge(index + 1)]);
}

/** Beyond both ends of each seam, where they cannot be taken for a part of the board. */
function alignmentMarks({ xMm, yMm }: Area, bounds: Area, shift: Point): Shape[] {
  const beyond = ([low, high]: Point) => [low - BORDER_MM + 2, high + BORDER_MM - 2];
  const places = [
    ...xMm.filter((x) => !bounds.xMm.includes(x)).flatMap((x) => beyond(yMm).map((y): Point => [x, y])),
    ...yMm.filter((y) => !bounds.yMm.includes(y)).flatMap((y) => beyond(xMm).map((x): Point => [x, y])),
  ];
  return places.flatMap(([x, y]) => cross([x + shift[0], y + shift[1]], 4, BLACK));
}

function footer(notes: string[]): Shape[] {
  const [left, y] = [2 * MARGIN_MM, MARGIN_MM + 2];
  const text = (words: string, at: Point): Shape => ({ type: 'text', text: words, at, sizeMm: 2.8, ink: BLACK });
  return [
    bar([left + RULER_MM / 2, y], RULER_MM, 0.25, BLACK),
    ...Array.from({ length: RULER_MM / 10 + 1 }, (_, tick) =>
      bar([left + 10 * tick, y], 0.25, tick % 5 ? 1.5 : 3, BLACK),
    ),
    text(`Print at 100 %: this ruler must be ${RULER_MM} mm long.`, [left + RULER_MM + 4, y - 1]),
    ...notes.map((note, line) => text(note, [left, y + 4 * (notes.length - line)])),
  ];
}

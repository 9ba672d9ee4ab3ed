// The stages of every game that is read through `findGrid`.
import { count } from '../../../contracts/jobs/narration.ts';
import { distance, type Mapping, type Point, rectangle } from '../../../contracts/messages/geometry.ts';
import { type Choice, likeliest } from '../grid/choice.ts';
import type { Picture } from '../picture.ts';
import type { Stages } from '../see.ts';
import {
  DOUBT,
  type Drawings,
  type Drawn,
  meshOf,
  mostOf,
  OTHER,
  over,
  scaledBy,
  squareOn,
  strokes,
  SURE,
  tag,
} from './drawing.ts';
import { listen, type Mesh, Trace } from './probe.ts';

/** In cells. Some puzzles have clues in it, and rulers stand in it. */
const MARGIN = 1.4;
const NOTHING = new Set(['', '.']);

export const gridStages = (reader: string, title: string): Stages<object, Trace> => ({
  reader,
  title,
  titles: { threshold: 'Nodes' },
  Trace,
  listen,
  draw: (picture, { found, lattices, reading, refusals }) => ({
    stages: {
      threshold: drawNodes(picture, found),
      ...(reading ? drawReading(picture, reading) : { grid: drawLargest(picture, lattices) }),
    },
    refusals: [...new Set(refusals)],
  }),
});

/** In the pixels of the picture before it was shrunk. */
const strokeOf = ({ original }: Picture) => Math.max(original.widthPx, original.heightPx) / 550;

const dot = ([x, y]: Point, radius: number, colour: string) =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}" stroke="#000" stroke-width="${radius / 4}"/>`;

function drawNodes(picture: Picture, nodes?: Point[]): Drawn {
  if (!nodes) return { note: 'The corners were given, so no grid was sought.' };
  const dots = nodes.map((at) => dot(at, 2.2 * strokeOf(picture), SURE));
  return {
    note: `Dots mark ${count(nodes.length, 'place')} where the lines of a grid seem to meet. Most of a grid's crossings should have one.`,
    picture: over(picture, dots.join(''), picture.original.widthPx),
  };
}

function drawMesh(picture: Picture, { width, height, toPicture }: Mesh, isTaken: boolean) {
  const stroke = strokeOf(picture);
  const lines = strokes(meshOf(width, height, toPicture), isTaken ? SURE : DOUBT, stroke, !isTaken);
  return over(picture, lines + (isTaken ? dot(toPicture([0, 0]), 5 * stroke, SURE) : ''), picture.original.widthPx);
}

function drawLargest(picture: Picture, lattices: Mesh[]): Drawn {
  const largest = mostOf(lattices, ({ width, height }) => width * height);
  if (!largest) return { note: 'No cells line up as a grid.', picture: over(picture, '') };
  return {
    note: `The most cells that line up are these ${largest.width}x${largest.height}, and they were turned down.`,
    picture: drawMesh(picture, largest, false),
  };
}

function drawReading(picture: Picture, reading: NonNullable<Trace['reading']>): Drawings['stages'] {
  const { grid, layers, rulers } = reading;
  const { width, height, corners } = grid;
  const box = { left: -MARGIN, top: -MARGIN, right: width + MARGIN, bottom: height + MARGIN };
  const view = squareOn(picture, scaledBy(picture.scale, grid.toPicture), box);
  const border = rectangle(width, height);
  const names = (toPx: Mapping) => rulers.map(({ at, text }) => tag(toPx(at), 0.32 * view.pxPerUnit, text));
  const tags = (toPx: Mapping) =>
    layers.flatMap(({ choices, isDoubtful }, layer) =>
      choices.map((choice) => tagOf(choice, toPx, view.pxPerUnit, layer > 0, isDoubtful(choice))),
    );
  const doubts = layers.flatMap(({ choices, isDoubtful }) => choices.filter(isDoubtful)).length;
  const sentences = [
    `Read as ${grid.kind}.`,
    ...layers.flatMap(({ key }) => key ?? []),
    doubts > 0 ? `In doubt, on a dashed plate with the likelier reading first: ${doubts}.` : 'None is in doubt.',
  ];
  return {
    grid: {
      note: `A grid of ${width}x${height} cells, each of about ${Math.round(distance(corners[0], corners[1]) / width)} px. Its lines should lie on those in the picture, and the dot on its top left corner.`,
      picture: drawMesh(picture, grid, true),
    },
    rectified: {
      note: 'The grid seen square on, as the reader sees it. Look for glare, blur and anything in the way.',
      picture: view.with((toPx) => strokes([[...border, border[0]].map(toPx)], SURE, 2) + names(toPx).join('')),
    },
    ...(layers.length > 0 && {
      classes: { note: sentences.join(' '), picture: view.with((toPx) => [...names(toPx), ...tags(toPx)].join('')) },
    }),
  };
}

/** In a cell it stands where the games print nothing, so that what it was read from stays in view. */
function tagOf(choice: Choice, toPx: Mapping, cellPx: number, isMark: boolean, isDoubtful: boolean): string {
  if (!isDoubtful && NOTHING.has(likeliest(choice))) return '';
  const [x, y] = choice.place;
  const halves = choice.place.filter((unit) => !Number.isInteger(unit)).length;
  const at: Point = halves < 2 ? [x, y] : isMark ? [x + 0.28, y - 0.28] : [x, y + 0.27];
  const values = choice.options.slice(0, isDoubtful ? 2 : 1).map(({ value }) => (NOTHING.has(value) ? '·' : value));
  const text = values.join(' ');
  const size = Math.min([0.36, 0.15, 0.26][halves]!, 1.35 / (text.length + 1));
  return tag(toPx(at), size * cellPx, text, { colour: isMark ? OTHER : undefined, isDoubtful });
}

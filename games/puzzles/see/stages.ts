import { count } from '../../../contracts/jobs/narration.ts';
import { type Mapping, type Point, rectangle } from '../../../contracts/messages/geometry.ts';
import type { Pixels } from '../../../lib/imaging/pixels.ts';
import {
  DOUBT,
  type Drawings,
  type Drawn,
  drawThreshold,
  meshOf,
  mostOf,
  OTHER,
  over,
  scaledBy,
  squareOn,
  strokes,
  SURE,
  tag,
} from '../../../lib/imaging/stages/drawing.ts';
import type { Threshold } from '../../../lib/imaging/stages/probe.ts';
import { EMPTY } from '../rules/grid.ts';
import type { Cells } from './grid/cells.ts';
import { type Choice, likeliest } from './parts/choice.ts';
import type { PuzzleTrace, PuzzleTrial } from './probe.ts';

/** In cells. Some puzzles have clues in it. */
const MARGIN = 1;

const sizeOf = ({ width, height }: Cells) => `${width}x${height}`;

export function drawPuzzle(picture: Pixels, trace: PuzzleTrace, { error }: { error?: Error }): Drawings {
  const trial = decisive(trace.puzzles, error);
  const threshold = trial ? trial.threshold : mostOf(trace.thresholds, ({ found }) => found.length);
  const stages = {
    threshold: threshold ? describeThreshold(threshold) : { note: 'The corners were given, so no grid was sought.' },
    ...(trial ? drawTrial(picture, trial) : { grid: drawPatch(picture, trace.patches) }),
  };
  const refusals = trace.puzzles.flatMap(({ cells, game, refusal }, at) => {
    if (refusal) return `${sizeOf(cells)} as ${game}: ${refusal.message}`;
    return game || trace.puzzles[at + 1]?.game ? [] : `${sizeOf(cells)}: It looks like no puzzle that was sought.`;
  });
  return { stages, refusals: [...new Set(refusals)] };
}

/** The trial that was accepted, or whose refusal stands, or that got furthest. */
function decisive(trials: PuzzleTrial[], error?: Error): PuzzleTrial | undefined {
  const last = trials.at(-1);
  if (last?.game && !last.refusal) return last;
  return (
    trials.find(({ refusal }) => refusal && refusal.message === error?.message) ??
    mostOf(trials, ({ cells, layers }) => cells.count + Math.sign(layers.length) / 2)
  );
}

function describeThreshold(threshold: Threshold): Drawn {
  const { found } = threshold;
  const note =
    found.length === 0
      ? 'No cell or border stands out. The lines of a grid should show here unbroken.'
      : 'centre' in found[0]!
        ? `Lines are black. A dot marks each of the ${found.length} patches between them that could be a cell.`
        : `Dark strokes are white. It shows ${count(found.length, 'outline')} that could be the border of a grid.`;
  return { note, picture: drawThreshold(threshold) };
}

function drawMesh(picture: Pixels, cells: Cells, colour: string) {
  const unit = Math.max(cells.photo.width, cells.photo.height) / 550;
  const lines = meshOf(cells.width, cells.height, (point) => cells.toPicture(point));
  const corner = `<circle cx="${cells.corners[0][0]}" cy="${cells.corners[0][1]}" r="${5 * unit}" fill="${colour}" stroke="#000"/>`;
  return over(picture, strokes(lines, colour, unit, colour === DOUBT) + corner, cells.photo.width);
}

function drawPatch(picture: Pixels, patches: Cells[]): Drawn {
  const patch = mostOf(patches, (cells) => cells.count);
  if (!patch) return { note: 'No cells line up as a grid.', picture: over(picture, '') };
  const note = `The most cells that line up are these ${sizeOf(patch)}, which are uneven, or not of the size that was asked for.`;
  return { note, picture: drawMesh(picture, patch, DOUBT) };
}

function drawTrial(picture: Pixels, { cells, game, layers }: PuzzleTrial): Drawings['stages'] {
  const toPicture = scaledBy(picture.width / cells.photo.width, (point) => cells.toPicture(point));
  const box = { left: -MARGIN, top: -MARGIN, right: cells.width + MARGIN, bottom: cells.height + MARGIN };
  const view = squareOn(picture, toPicture, box);
  const border = rectangle(cells.width, cells.height);
  const stages = {
    grid: {
      note: `A grid of ${sizeOf(cells)}, with cells of ${Math.round(cells.pitchPx)} px. Its lines should lie on the puzzle's, and the dot on its top left corner.`,
      picture: drawMesh(picture, cells, SURE),
    },
    rectified: {
      note: 'The grid seen square on, as the reader sees it. Look for glare, blur and anything in the way.',
      picture: view.with((toPx) => strokes([[...border, border[0]].map(toPx)], SURE, 2)),
    },
  };
  if (layers.length === 0) return stages;

  const doubts = layers.flatMap(({ choices, isDoubtful }) => choices.filter(isDoubtful)).length;
  const tags = (toPx: Mapping) =>
    layers.flatMap(({ choices, isDoubtful }, layer) =>
      choices.map((choice) => tagOf(choice, toPx, view.pxPerUnit, layer > 0, isDoubtful(choice))),
    );
  const key =
    layers.length > 1 ? "In a cell, the clue is told at the bottom, and a player's mark at the top right. " : '';
  const verdict = doubts > 0 ? `In doubt (?), with the likelier reading first: ${doubts}.` : 'None is in doubt.';
  return {
    ...stages,
    classes: { note: `Read as ${game}. ${key}${verdict}`, picture: view.with((toPx) => tags(toPx).join('')) },
  };
}

/** Where the games print nothing, so that what it was read from stays in view. */
function tagOf(choice: Choice, toPx: Mapping, cellPx: number, isMark: boolean, isDoubtful: boolean): string {
  if (!isDoubtful && likeliest(choice) === EMPTY) return '';
  const [x, y] = choice.place;
  const isInCell = x % 1 === 0.5 && y % 1 === 0.5;
  const at: Point = !isInCell ? [x, y] : isMark ? [x + 0.28, y - 0.28] : [x, y + 0.27];
  const values = choice.options.slice(0, isDoubtful ? 2 : 1).map(({ value }) => (value === EMPTY ? '·' : value));
  const text = values.join(' ') + (isDoubtful ? '?' : '');
  const size = Math.min(isInCell ? 0.26 : 0.15, 1.35 / (text.length + 1));
  return tag(toPx(at), size * cellPx, text, { colour: isMark ? OTHER : undefined, isDoubtful });
}

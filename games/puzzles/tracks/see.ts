import { type Choice, likeliest } from '../../../lib/imaging/grid/choice.ts';
import { innerEdgesOf, LINE } from '../rules/edges.ts';
import { EMPTY } from '../rules/grid.ts';
import { certain } from '../see/choices.ts';
import { onEdges } from '../see/overlay/drawings.ts';
import { byTheirGround } from '../see/colours/ground.ts';
import type { PuzzleReader } from '../see/puzzle-reader.ts';
import { numbersFrom, type Sight } from '../see/sight.ts';
import { givenAcross, parseId, printId, SHADED } from './rules.ts';
import signs, { END } from './signs.ts';

const armsOf = (piece: string) => parseInt(piece, 16) || 0;

/** A given piece's rails are no marks, and the app itself shades each cell that a rail reaches. */
function marksIn(sight: Sight): Choice[] {
  const pieces = sight.classes('piece').map((piece) => armsOf(likeliest(piece)));
  const [edges, rails] = [innerEdgesOf(sight), sight.classes('edge')];
  const isGiven = edges.map((edge) => givenAcross({ pieces }, edge));
  const reached = new Set(
    edges.flatMap(({ cells }, at) => (isGiven[at] || likeliest(rails[at]!) === LINE ? cells : [])),
  );
  const unless = (isImplied: unknown, seen: Choice) => (isImplied ? certain(seen.place, EMPTY) : seen);
  return [
    ...rails.map((rail, at) => unless(isGiven[at], rail)),
    ...byTheirGround(sight.grid, sight.classes('cell'), SHADED, 0.8).map((note, cell) =>
      unless(reached.has(cell) || pieces[cell], note),
    ),
  ];
}

export default {
  signs,
  clues: (sight) => [
    ...sight.classes('piece'),
    ...sight.clues('count', numbersFrom(0, Math.max(sight.width, sight.height))),
    ...sight.classes('end'),
  ],
  toId(values, { width, height }) {
    const [cells, lines] = [width * height, width + height];
    const counts = values.slice(cells, cells + lines).map(Number);
    const ends = values.slice(cells + lines).flatMap((end, at) => (end === END ? [at] : []));
    if (counts.some(Number.isNaN) || ends.length !== 2 || ends[0]! >= width || ends[1]! < width) return undefined;
    const pieces = values.slice(0, cells).map(armsOf);
    return printId({ width, height, pieces, counts, exitColumn: ends[0]!, entryRow: ends[1]! - width });
  },
  fromId(id) {
    const { piece, end } = signs.shown(id);
    return [...piece, ...parseId(id).counts, ...end].map(String);
  },
  marks: { on: 'edges', read: marksIn },
  drawAnswers: (solution) => onEdges(solution, 'across'),
} satisfies PuzzleReader;

import { EMPTY, innerEdgesOf, LINE } from '../kit/index.ts';
import { certain, type Choice, defineReader, likeliest, numbersFrom, onEdges, type Sight } from '../kit/see.ts';
import { byTheirGround } from '../see/colours/ground.ts';
import { givenAcross, printId, SHADED } from './rules.ts';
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

export default defineReader(signs, {
  clues: {
    piece: (sight) => sight.classes('piece'),
    count: (sight) => sight.clues('count', numbersFrom(0, Math.max(sight.width, sight.height))),
    end: (sight) => sight.classes('end'),
  },
  toId({ piece, count, end }, { width, height }) {
    const counts = count.map(Number);
    const ends = end.flatMap((value, at) => (value === END ? [at] : []));
    if (counts.some(Number.isNaN) || ends.length !== 2 || ends[0]! >= width || ends[1]! < width) return undefined;
    const pieces = piece.map(armsOf);
    return printId({ width, height, pieces, counts, exitColumn: ends[0]!, entryRow: ends[1]! - width });
  },
  marks: { on: 'edges', read: marksIn },
  drawAnswers: (solution) => onEdges(solution, 'across'),
});

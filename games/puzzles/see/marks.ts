// What a player has entered, which the rules cannot check.
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { type Choice, confidenceOf, likeliest } from '../../../lib/imaging/grid/choice.ts';
import { latticeIndex, latticeOf } from '../rules/edges.ts';
import { EMPTY, rowsOf, toRows } from '../rules/grid.ts';
import type { Correction } from '../schemas/scene.ts';
import { ownOf } from './choices.ts';
import { corrected, isUnreadable } from './doubts.ts';
import type { PuzzleReader } from './puzzle-reader.ts';
import type { Sight } from './sight.ts';

const SURE = 0.75;

const isUnderClue = ({ marks }: PuzzleReader, values: string[], at: number) =>
  marks?.on === 'free cells' && values[at] !== EMPTY;

export const marksOf = ({ marks }: PuzzleReader, sight: Sight, corrections: Correction[]): Choice[] | undefined =>
  marks && corrected(marks.read(sight), 'mark', corrections);

export const freeMarks = (reader: PuzzleReader, marks: Choice[] | undefined, values: string[]): Choice[] =>
  marks?.filter((_, at) => !isUnderClue(reader, values, at)) ?? [];

export const isUnclearMark = (mark: Choice): boolean => isUnreadable(mark) || confidenceOf(mark) < SURE;

export function printMarks(reader: PuzzleReader, size: GridSize, marks: Choice[], values: string[]): string[] {
  const letters = marks.map((mark, at) => (isUnderClue(reader, values, at) ? EMPTY : likeliest(ownOf(mark))));
  if (reader.marks?.print) return reader.marks.print(letters, size);
  if (reader.marks?.on !== 'edges')
    return rowsOf(size).map((row) => row.map((cell) => letters[cell]).join(reader.marks?.separator ?? ''));
  const { width, height } = latticeOf(size);
  const lattice = Array<string>(width * height).fill(EMPTY);
  marks.forEach(({ place }, at) => (lattice[latticeIndex(size, place)] = letters[at]!));
  return toRows(lattice, width);
}

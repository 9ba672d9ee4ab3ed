// What a player has entered, which the rules cannot check.
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { latticeIndex, latticeOf } from '../../rules/edges.ts';
import { EMPTY, toRows } from '../../rules/grid.ts';
import type { Correction } from '../../schemas/scene.ts';
import type { Cells } from '../grid/cells.ts';
import { type Choice, likeliest, marginOf, UNREADABLE } from './choice.ts';
import { corrected } from './doubts.ts';

export interface HasMarks {
  /** `free cells` are those without a clue; the first choices of the game's clues are then the cells. */
  marks?: { on: 'cells' | 'free cells' | 'edges'; read(cells: Cells): Choice[] };
}

const MIN_MARK_MARGIN = 0.4;

const isUnderClue = ({ marks }: HasMarks, values: string[], at: number) =>
  marks?.on === 'free cells' && values[at] !== EMPTY;

export const marksOf = ({ marks }: HasMarks, cells: Cells, corrections: Correction[]) =>
  marks && corrected(marks.read(cells), 'mark', corrections);

export const freeMarks = (parts: HasMarks, marks: Choice[] | undefined, values: string[]) =>
  marks?.filter((_, at) => !isUnderClue(parts, values, at)) ?? [];

export const doubtfulMarks = (parts: HasMarks, marks: Choice[] | undefined, values: string[]) =>
  freeMarks(parts, marks, values).filter(isUnclearMark);

export const isUnclearMark = (mark: Choice) => marginOf(mark) < MIN_MARK_MARGIN || mark.options[0].cost > UNREADABLE;

export function printMarks(parts: HasMarks, size: GridSize, marks: Choice[], values: string[]): string[] {
  if (parts.marks?.on !== 'edges') {
    return toRows(
      marks.map((mark, at) => (isUnderClue(parts, values, at) ? EMPTY : likeliest(mark))),
      size.width,
    );
  }
  const { width, height } = latticeOf(size);
  const lattice = Array<string>(width * height).fill(EMPTY);
  for (const mark of marks) lattice[latticeIndex(size, mark.place)] = likeliest(mark);
  return toRows(lattice, width);
}

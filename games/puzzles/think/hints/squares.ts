import type { Point } from '../../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { latticeOf, NO_LINE } from '../../rules/edges.ts';
import { EMPTY } from '../../rules/grid.ts';
import { describeId } from '../../rules/notations.ts';
import { puzzleOf } from '../../schemas/names.ts';
import type { Puzzle } from '../../schemas/scene.ts';
import type { Hinting } from '../puzzle-solver.ts';

/** Each letter of the solution beside the player's. There are none unless both are rows of cells, or of half cells. */
export function squaresOf({ game, id, marks }: Puzzle, solution: string[], judge: Hinting['judge']) {
  const size = describeId(game, id);
  const separator = solution[0]!.includes(' ') ? ' ' : '';
  const lettersIn = (row: string) => row.split(separator).filter(Boolean);
  const wantedRows = solution.map(lettersIn);
  const markedRows = marks?.map(lettersIn) ?? wantedRows.map((row) => row.map(() => EMPTY));
  const fits = ({ width, height }: GridSize) => solution.length === height && wantedRows[0]!.length === width;
  const grid = [size, latticeOf(size)].find(fits);
  if (!grid || puzzleOf(game).cluesMove) return [];

  const placeOf = (x: number, y: number): Point => (grid === size ? [x + 0.5, y + 0.5] : [x / 2, y / 2]);
  function verdictOn(mark: string, wanted: string) {
    if (mark === EMPTY) return 'open';
    if (mark === wanted) return 'right';
    // A cross is a note that a place stays empty.
    if (mark === NO_LINE) return wanted === EMPTY ? 'right' : 'wrong';
    return judge?.(mark, wanted) ?? 'wrong';
  }
  return wantedRows.flatMap((row, y) =>
    row.map((wanted, x) => ({
      at: placeOf(x, y),
      wanted,
      verdict: verdictOn(markedRows[y]![x]!, wanted),
      /** The player's marks, with this letter among them. */
      withIt: () => markedRows.with(y, markedRows[y]!.with(x, wanted)).map((letters) => letters.join(separator)),
    })),
  );
}

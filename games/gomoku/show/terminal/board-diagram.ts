import { type Board, printPoint } from '../../rules/board.ts';
import { rowsOf } from '../../rules/position.ts';

export const marked = (names: string[], mark: string): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, mark]));

/** `marks` gives, by a point's name, one character to draw in its place, or two to draw on either side of it. */
export function drawBoard(board: Board, marks: Record<string, string> = {}): string[] {
  const columns = Array.from({ length: board.size }, (_, column) => column);
  const rows = rowsOf(board).map((letters, fromTop) => {
    const row = board.size - 1 - fromTop;
    const line = [...` ${[...letters].join(' ')} `];
    for (const column of columns) {
      const [first, second] = marks[printPoint({ column, row })] ?? '';
      if (second) line.splice(2 * column, 3, first!, line[2 * column + 1]!, second);
      else if (first) line[2 * column + 1] = first;
    }
    return `${String(row + 1).padStart(4)}${line.join('').trimEnd()}`;
  });
  return [...rows, `     ${columns.map((column) => printPoint({ column, row: 0 })[0]).join(' ')}`];
}

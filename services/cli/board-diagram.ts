import { type Board, contentAt, printPoint } from '../../contracts/gomoku/board.ts';

const LETTERS = { black: 'X', white: 'O', empty: '.', outside: ' ' };

/** `marks` gives, by a point's name, one character to draw in its place, or two to draw on either side of it. */
export function drawBoard(board: Board, marks: Record<string, string> = {}): string[] {
  const indices = Array.from({ length: board.size }, (_, index) => index);
  const rows = indices.map((row) => {
    const line = [...indices.map((column) => ` ${LETTERS[contentAt(board, { column, row })]}`).join(''), ' '];
    for (const column of indices) {
      const [first, second] = marks[printPoint({ column, row })] ?? '';
      if (second) line.splice(2 * column, 3, first!, line[2 * column + 1]!, second);
      else if (first) line[2 * column + 1] = first;
    }
    return `${String(row + 1).padStart(4)}${line.join('').trimEnd()}`;
  });
  return [...rows.reverse(), `     ${indices.map((column) => printPoint({ column, row: 0 })[0]).join(' ')}`];
}

// The game itself, with no camera and no machine. The person plays X, and the robot O.
import { range } from 'tablehand';

export type Mark = 'X' | 'O';

/** Nine characters, row by row from the top left: X, O, or a dot for an empty cell. */
export type Cells = string;

export const EMPTY: Cells = '.........';

export const CELL_NAMES = ['top', 'middle', 'bottom']
  .flatMap((row) => ['left', 'middle', 'right'].map((column) => (row === column ? 'centre' : `${row} ${column}`)))
  .map((name) => `the ${name} cell`);

const ROWS_OF_THREE = ['012', '345', '678', '036', '147', '258', '048', '246'];

export const withMark = (cells: Cells, cell: number, mark: Mark): Cells =>
  cells.slice(0, cell) + mark + cells.slice(cell + 1);

export const emptyCells = (cells: Cells): number[] => range(9).filter((cell) => cells[cell] === '.');

/** The person begins. */
export const toMove = (cells: Cells): Mark => (emptyCells(cells).length % 2 === 1 ? 'X' : 'O');

const hasWon = (cells: Cells, mark: Mark) =>
  ROWS_OF_THREE.some((row) => [...row].every((cell) => cells[+cell] === mark));

/** For the robot. Undefined while the game goes on. */
export function outcomeOf(cells: Cells): 'won' | 'lost' | 'drawn' | undefined {
  if (hasWon(cells, 'O')) return 'won';
  if (hasWon(cells, 'X')) return 'lost';
  return cells.includes('.') ? undefined : 'drawn';
}

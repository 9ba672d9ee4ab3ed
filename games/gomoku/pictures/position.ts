import { range } from '../../../lib/geometry/statistics.ts';
import { type Dice, noise } from '../../../lib/specimens/dice.ts';
import { MAX_SIZE, MIN_SIZE, type Point } from '../rules/board.ts';

type MarkAt = (column: number, row: number) => string;

export const anySize = (dice: Dice): number =>
  dice.chance(0.7)
    ? dice.pick([9, 9, 11, 13, 13, 15, 15, 15, 19, 19, 19, 19])
    : dice.whole(dice.chance(0.5) ? 9 : MIN_SIZE, MAX_SIZE);

/** As in a scene: X is black, and O white. */
export function anyRows(size: number, leastStones: number, dice: Dice): string[] {
  const markAt = dice.pick([opening, fight, fight, fight, clumps, clumps, territories, territories])(size, dice);
  const rows = range(size).map((row) => range(size).reduce((marks, column) => marks + markAt(column, row), ''));
  return rows.join('').replaceAll('.', '').length >= leastStones ? rows : anyRows(size, leastStones, dice);
}

function opening(size: number, dice: Dice): MarkAt {
  const share = dice.chance(0.35) ? 0 : dice.scale(1, 14) / size ** 2;
  return () => (dice.chance(share) ? dice.pick(['X', 'O']) : '.');
}

/** Each stone is played near an earlier one, and some in rows. */
function fight(size: number, dice: Dice): MarkAt {
  const somewhere = () => dice.pick([dice.whole(0, size - 1), size >> 1]);
  const isOnBoard = ({ column, row }: Point) => Math.min(column, row) >= 0 && Math.max(column, row) < size;
  const stones = range(dice.whole(1, 3)).map(() => ({ column: somewhere(), row: somewhere(), mark: 'X' }));
  for (let turn = Math.round(dice.scale(8, 0.6 * size ** 2)); turn > 0; turn--) {
    const { column, row } = dice.pick(stones.filter(isOnBoard).slice(-30));
    const [across, down] = [dice.whole(-1, 1), dice.whole(-1, 1)];
    for (const step of dice.chance(0.12) ? range(dice.whole(2, 5), 1) : [dice.pick([1, 1, 1, 2])])
      stones.push({ column: column + step * across, row: row + step * down, mark: turn % 2 ? 'X' : 'O' });
  }
  const marks = new Map(stones.map(({ column, row, mark }) => [`${column} ${row}`, mark]));
  return (column, row) => marks.get(`${column} ${row}`) ?? '.';
}

/** From a sprinkling to a full board. */
function clumps(_size: number, dice: Dice): MarkAt {
  const density = dice.chance(0.2) ? dice.between(0.7, 1.1) : dice.between(0.08, 0.7);
  const [clumping, siding, shift] = [dice.between(0, 1.8 - 1.4 * density), dice.between(0, 1.3), dice.around(60)];
  return (column, row) => {
    if (!dice.chance(density * (1 + clumping * noise(column / 3 + shift, row / 3)))) return '.';
    return dice.chance(0.5 + siding * noise(column / 2, row / 2 + shift)) ? 'X' : 'O';
  };
}

/** Walls of both colours run side by side, as at the end of a game of Go. */
function territories(_size: number, dice: Dice): MarkAt {
  const [breadth, wall, shift] = [dice.between(2, 5), dice.between(0.2, 0.7), dice.around(60)];
  const [settled, strays] = [dice.between(-0.3, 1.2), dice.between(0, 0.2)];
  return (column, row) => {
    const side = noise(column / breadth + shift, row / breadth - shift) + dice.around(0.12);
    const isWall = Math.abs(side) < wall && noise(column / 7 - shift, row / 7) < settled;
    if (!dice.chance(isWall ? 0.9 : strays)) return '.';
    return side > 0 === dice.chance(0.93) ? 'X' : 'O';
  };
}

import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { shuffled } from '../../../../lib/geometry/random.ts';
import { range } from '../../../../lib/geometry/statistics.ts';
import type { Dice } from '../../../../lib/specimens/dice.ts';
import { symbolOf } from '../../rules/digits.ts';

/** What is in each cell, in reading order. A cell holds one of a clue, an entry and notes, or nothing. */
export interface Deal {
  side: number;
  block: GridSize;
  spell: (value: number) => string;
  cells: { clue?: number; entry?: number; notes?: number[] }[];
}

export function anyBlock(dice: Dice): GridSize {
  const [width, height] = dice.chance(0.82)
    ? [3, 3]
    : dice.pick([
        [2, 2],
        [3, 2],
        [3, 2],
        [2, 3],
        [4, 3],
        [3, 4],
        [4, 4],
      ] as const);
  return { width, height };
}

/** With the clues that a hard puzzle would leave, which may allow other solutions, unless it `isProper`. */
export function deal(dice: Dice, block: GridSize, isProper: boolean): Deal {
  const side = block.width * block.height;
  const solution = anySolution(dice, block);
  const share = dice.between(0.26, 0.5) + (side === 9 ? 0 : 0.08);
  const isClue = isProper ? properClues(dice, block, solution, share) : solution.map(() => dice.chance(share));
  const spell = dice.pick([symbolOf, (value: number) => symbolOf(value).toUpperCase(), String]);
  return { side, block, spell, cells: solution.map((clue, cell) => (isClue[cell] ? { clue } : { entry: clue })) };
}

/** The deal part of the way through, with these shares of its free cells entered, and of the rest noted. */
export function played(dice: Dice, { cells, ...shape }: Deal, entered: number, noted: number, mostNotes: number): Deal {
  const notes = () => shuffled(range(shape.side, 1), dice).slice(0, dice.whole(1, mostNotes));
  return {
    ...shape,
    cells: cells.map((cell) => {
      if (cell.clue || dice.chance(entered)) return cell;
      return dice.chance(noted) ? { notes: notes().sort((a, b) => a - b) } : {};
    }),
  };
}

function anySolution(dice: Dice, { width, height }: GridSize): number[] {
  const lines = (bands: number, each: number) =>
    shuffled(range(bands), dice).flatMap((band) => shuffled(range(each, band * each), dice));
  const [rows, columns, digits] = [
    lines(width, height),
    lines(height, width),
    shuffled(range(width * height, 1), dice),
  ];
  return rows.flatMap((y) =>
    columns.map((x) => digits[(x + (y % height) * width + Math.floor(y / height)) % digits.length]!),
  );
}

/** A clue goes only if those that are left force it at once, so there is still one solution. */
function properClues(dice: Dice, { width, height }: GridSize, solution: number[], share: number): boolean[] {
  const side = width * height;
  const cells = range(side * side);
  const housesOf = cells.map((cell) => {
    const [x, y] = [cell % side, Math.floor(cell / side)];
    return [x, side + y, 2 * side + Math.floor(y / height) * height + Math.floor(x / width)];
  });
  const members = range(3 * side).map((house) => cells.filter((cell) => housesOf[cell]!.includes(house)));
  const all = 2 ** (side + 1) - 2;
  const held = members.map(() => all);
  const seenFrom = (cell: number) => housesOf[cell]!.reduce((digits, house) => digits | held[house]!, 0);
  const isClue = cells.map(() => true);
  let spare = (1 - share) * cells.length;
  for (const cell of shuffled(cells, dice)) {
    const digit = 1 << solution[cell]!;
    const toggle = () => housesOf[cell]!.forEach((house) => (held[house]! ^= digit));
    toggle();
    const fitsNowhereElse = (house: number) =>
      members[house]!.every((other) => isClue[other] || seenFrom(other) & digit);
    if ((seenFrom(cell) | digit) !== all && !housesOf[cell]!.some(fitsNowhereElse)) toggle();
    else {
      isClue[cell] = false;
      if (--spare <= 0) break;
    }
  }
  return isClue;
}

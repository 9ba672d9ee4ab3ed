import { type Box, EMPTY, type Gesture, innerEdgesOf, LINE, parseEdgeMarks, printEdgeMarks } from '../kit/index.ts';
import { drag, type Literal, modelled, not, type PuzzleSolver } from '../kit/think.ts';
import { parseId, type Rect } from './rules.ts';

/** A drag's ends snap to the nearest edge, corner or middle. From here, all of those give the same rectangle. */
const INSET = 0.25;

function cellsIn({ width }: Rect, { left, top, right, bottom }: Box): number[] {
  const cells: number[] = [];
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) cells.push(y * width + x);
  return cells;
}

/** Every rectangle that has this cell's clue, and no other. */
function rectanglesOf(puzzle: Rect, cell: number, checkTime: () => void): Box[] {
  const { width, height, clues } = puzzle;
  const [x, y, boxes] = [cell % width, Math.floor(cell / width), [] as Box[]];
  for (let across = 1; across <= width; across++) {
    const down = clues[cell]! / across;
    if (!Number.isInteger(down)) continue;
    checkTime();
    for (let left = Math.max(0, x - across + 1); left <= Math.min(x, width - across); left++) {
      for (let top = Math.max(0, y - down + 1); top <= Math.min(y, height - down); top++) {
        const box = { left, top, right: left + across, bottom: top + down };
        if (cellsIn(puzzle, box).every((other) => other === cell || !clues[other])) boxes.push(box);
      }
    }
  }
  return boxes;
}

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const options = puzzle.clues.flatMap((clue, cell) => (clue ? rectanglesOf(puzzle, cell, model.checkTime) : []));
    const chosen = options.map(() => model.variable());
    const covers = puzzle.clues.map((): Literal[] => []);
    options.forEach((box, at) => cellsIn(puzzle, box).forEach((cell) => covers[cell]!.push(chosen[at]!)));
    for (const cover of covers) model.exactly(1, cover);

    const edges = innerEdgesOf(puzzle);
    const lines = edges.map(({ cells: [one, other] }) => {
      const [line, beyond] = [model.variable(), new Set(covers[other!])];
      for (const literal of covers[one!]!) model.implies([literal], [beyond.has(literal) ? not(line) : line]);
      model.some([line, ...covers[one!]!.filter((literal) => beyond.has(literal))]);
      return line;
    });
    const isTrue = model.onlySolution(lines, (at) => edges[at]!.middle);

    const wanted = lines.map((line) => (isTrue(line) ? LINE : EMPTY));
    const entered = parseEdgeMarks(marks, puzzle, edges);
    const wrong = edges.filter((_, at) => (entered[at] === LINE) !== (wanted[at] === LINE));
    const rectangles = options.filter((_, at) => isTrue(chosen[at]!));
    const gestures = needed(puzzle, rectangles, wrong).map(dragOver);
    return { solution: printEdgeMarks(wanted, puzzle, edges), gestures, anyOrder: true };
  }),
} satisfies PuzzleSolver;

/** A drag draws a rectangle and clears its inside. One that its neighbours draw is left out, so that each is needed. */
function needed(puzzle: Rect, rectangles: Box[], wrong: { cells: number[] }[]): Box[] {
  const boxOf = new Map(rectangles.flatMap((box) => cellsIn(puzzle, box).map((cell) => [cell, box])));
  const menders = wrong.map(({ cells }) => cells.map((cell) => boxOf.get(cell)!));
  const kept = new Set(rectangles);
  for (const box of rectangles) {
    kept.delete(box);
    if (menders.some((pair) => !pair.some((mender) => kept.has(mender)))) kept.add(box);
  }
  return [...kept];
}

function dragOver({ left, top, right, bottom }: Box): Gesture {
  return drag([
    [left + INSET, top + INSET],
    [right - INSET, bottom - INSET],
  ]);
}

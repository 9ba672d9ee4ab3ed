import { cellsOf, centreOf, EMPTY, Failure, type Gesture, pick, type Point, range } from '../kit/index.ts';
import { drag, FALSE, Model, type PuzzleSolver, TRUE } from '../kit/think.ts';
import { aheadOf, labelAfter, parseId, parseLabels, printLabels, type Signpost } from './rules.ts';

/** The model has a variable for each cell and number. */
const MOST_CELLS = 625;

/** The cells in the order of their numbers. */
export function pathOf(puzzle: Signpost, checkTime: () => void): number[] {
  const { numbers } = puzzle;
  const cells = cellsOf(puzzle);
  if (cells.length > MOST_CELLS) throw new Failure('too-large', `A Signpost may have at most ${MOST_CELLS} cells.`);
  const given = new Set(numbers);
  const ahead = cells.map((cell) => aheadOf(puzzle, cell));
  const behind = cells.map((cell) => cells.filter((other) => ahead[other]!.includes(cell)));
  const model = new Model(checkTime);
  const holds = range(cells.length, 1).map((number) =>
    numbers.map((clue) => (clue === number ? TRUE : clue || given.has(number) ? FALSE : model.variable())),
  );
  holds.forEach((places, at) => {
    model.exactly(1, places);
    model.exactly(
      1,
      holds.map((row) => row[at]!),
    );
    places.forEach((place, cell) => {
      if (at > 0) model.implies([place], pick(holds[at - 1]!, behind[cell]!));
      if (at + 1 < cells.length) model.implies([place], pick(holds[at + 1]!, ahead[cell]!));
    });
  });
  const isTrue = model.onlySolution(holds.flat(), (at) => centreOf(puzzle, at % cells.length));
  return holds.map((places) => places.findIndex(isTrue));
}

/** A drag off the grid, over the nearest border, undoes both links of a cell. */
function unlink(puzzle: Signpost, cell: number): Gesture {
  const [x, y] = centreOf(puzzle, cell);
  const [right, bottom] = [puzzle.width + 0.3, puzzle.height + 0.3];
  const exits: Point[] = [
    [-0.3, y],
    [x, -0.3],
    [right, y],
    [x, bottom],
  ];
  const way = ([u, v]: Point) => Math.abs(u - x + v - y);
  return drag([[x, y], exits.reduce((best, exit) => (way(exit) < way(best) ? exit : best))]);
}

export default {
  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id);
    const labels = parseLabels(puzzle, marks);
    const path = pathOf(puzzle, checkTime);
    const answers: string[] = [];
    path.forEach((cell, at) => (answers[cell] = String(at + 1)));

    const seemsLinked = (from: number, to: number) =>
      labels[from] !== EMPTY && labels[to] === labelAfter(labels[from]!);
    const wrong = path.filter((cell, at) =>
      /^[a-z]/.test(labels[cell]!)
        ? aheadOf(puzzle, cell).some((next) => seemsLinked(cell, next) && next !== path[at + 1])
        : labels[cell] !== EMPTY && labels[cell] !== answers[cell],
    );
    const chains: number[][] = [];
    path.forEach((cell, at) => {
      const before = path[at - 1]!;
      if (at > 0 && seemsLinked(before, cell) && !wrong.includes(before) && !wrong.includes(cell))
        chains.at(-1)!.push(cell);
      else chains.push([cell]);
    });
    // The app itself links two numbers that follow each other, so no drag is needed to a chain that has a clue.
    const hasClue = chains.map((chain) => chain.some((cell) => puzzle.numbers[cell]));
    const firstClued = hasClue.includes(true) ? hasClue.indexOf(true) : Infinity;
    const links = chains.flatMap((chain, at): Gesture[] =>
      at === 0 || (hasClue[at] && at > firstClued)
        ? []
        : [drag([chains[at - 1]!.at(-1)!, chain[0]!].map((cell) => centreOf(puzzle, cell)))],
    );
    const gestures = [...wrong.map((cell) => unlink(puzzle, cell)), ...links];
    // In the order of the numbers, each drag begins where the last one ended.
    return { solution: printLabels(puzzle, answers), gestures, anyOrder: false };
  },
  hinting: { judge: (label) => (Number(label) ? 'wrong' : 'open') },
} satisfies PuzzleSolver;

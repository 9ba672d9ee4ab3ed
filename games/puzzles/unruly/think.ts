import { centreOf, columnsOf, type Gesture, noSolution, parseMarks, pick, rowsOf, toRows } from '../kit/index.ts';
import { FALSE, type Literal, Model, modelled, type PuzzleSolver, tap, TRUE } from '../kit/think.ts';
import { BLACK, brokenRule, type Cell, EMPTY, parseId, TAP_CYCLE, WHITE } from './rules.ts';
import { narrowGrid } from './search.ts';

export default {
  solve: modelled(parseId, (puzzle, model, marks) => {
    const { width, givens, uniqueLines } = puzzle;
    const entered = parseMarks(marks, puzzle, TAP_CYCLE);
    const broken = brokenRule(puzzle, givens);
    if (broken) throw noSolution(`${broken}`);

    // Leaning towards a chessboard keeps every line balanced, which fills a sparse grid without dead ends.
    const onBlackSquare = (cell: number) => (Math.floor(cell / width) + (cell % width)) % 2 === 0;
    const blacks = (model.isForHint ? givens : narrowGrid(puzzle)).map((known, cell) =>
      known === EMPTY ? model.variable(onBlackSquare(cell)) : known === BLACK ? TRUE : FALSE,
    );
    for (const direction of [rowsOf(puzzle), columnsOf(puzzle)]) {
      const lines = direction.map((cells) => pick(blacks, cells));
      for (const line of lines) {
        model.exactly(line.length / 2, line);
        for (let end = 3; end <= line.length; end++) {
          model.some(line.slice(end - 3, end));
          model.atMost(2, line.slice(end - 3, end));
        }
      }
      if (uniqueLines) forbidTwins(model, lines);
    }

    const missing = uniqueLines ? 'a clue' : 'a clue or the rule of unique rows';
    const isTrue = model.onlySolution(blacks, (cell) => centreOf(puzzle, cell), missing);
    const solution = blacks.map((black) => (isTrue(black) ? BLACK : WHITE));
    const gestures = solution.flatMap((wanted, cell) =>
      Array<Gesture>(givens[cell] === EMPTY ? tapsBetween(entered[cell]!, wanted) : 0).fill(
        tap(centreOf(puzzle, cell)),
      ),
    );
    return { solution: toRows(solution, width), gestures, anyOrder: true };
  }),
} satisfies PuzzleSolver;

function forbidTwins(model: Model, lines: Literal[][]): void {
  model.lazily((isTrue) => {
    const texts = lines.map((line) => line.map(isTrue).join());
    lines.forEach((line, at) => {
      const twin = lines[texts.indexOf(texts[at]!)]!;
      if (twin !== line) model.some(line.map((black, along) => model.differ(black, twin[along]!)));
    });
    return new Set(texts).size === texts.length;
  });
}

const tapsBetween = (from: Cell, to: Cell): number =>
  (TAP_CYCLE.indexOf(to) - TAP_CYCLE.indexOf(from) + TAP_CYCLE.length) % TAP_CYCLE.length;

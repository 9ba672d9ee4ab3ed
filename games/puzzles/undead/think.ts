import { cellAt, centreOf, EMPTY } from '../rules/grid.ts';
import type { Outlook } from '../rules/parts/sides.ts';
import { FALSE, type Literal, Model, not, TRUE } from '../think/constraints/model.ts';
import { enterDigits } from '../think/gestures.ts';
import type { PuzzleSolver } from '../think/puzzle-solver.ts';
import { MIRRORS, MONSTERS, outlooksOf, parseId, type Undead } from './rules.ts';

/** The cells without a mirror on a line of sight. It may cross itself, and a monster there is seen twice. */
function* sightFrom(puzzle: Undead, { place: [x, y], inwards: [dx, dy] }: Outlook) {
  for (let isReflected = false; ;) {
    const cell = cellAt(puzzle, [(x += dx), (y += dy)]);
    if (cell === undefined) return;
    const clue = puzzle.clues[cell]!;
    if (MIRRORS.includes(clue)) [dx, dy, isReflected] = clue === '/' ? [-dy, -dx, true] : [dy, dx, true];
    else yield { cell, isReflected };
  }
}

export default {
  solve({ id, marks }, checkTime) {
    const puzzle = parseId(id);
    const { clues, totals, counts } = puzzle;
    const model = new Model(checkTime);
    const holds = clues.map((clue) =>
      MONSTERS.map((monster) => (clue === null ? model.variable() : clue === monster ? TRUE : FALSE)),
    );
    holds.forEach((monsters, cell) => clues[cell] ?? model.exactly(1, monsters));
    totals.forEach((total, at) =>
      model.exactly(
        total,
        holds.map((monsters) => monsters[at]!),
      ),
    );
    outlooksOf(puzzle).forEach((outlook, at) => {
      const seen: Literal[] = [];
      for (const { cell, isReflected } of sightFrom(puzzle, outlook)) {
        const [ghost, vampire] = holds[cell]!;
        const isSeen = not(isReflected ? vampire! : ghost!);
        seen.push(seen.includes(isSeen) ? model.both(isSeen, TRUE) : isSeen);
      }
      model.exactly(counts[at]!, seen);
    });

    const isTrue = model.onlySolution(holds.flat(), (at) => centreOf(puzzle, Math.floor(at / MONSTERS.length)));
    const wanted = holds.map((monsters) => MONSTERS[monsters.findIndex(isTrue)] ?? EMPTY);
    return enterDigits(puzzle, wanted, marks, clues, MONSTERS);
  },
  hinting: { names: { g: 'a ghost', v: 'a vampire', z: 'a zombie' } },
} satisfies PuzzleSolver;

import { cellAt, type Outlook } from '../kit/index.ts';
import { enterDigits, modelled, not, onlyValues, TRUE, valuesInCells } from '../kit/think.ts';
import type { Literal, PuzzleSolver } from '../kit/think.ts';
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
  solve: modelled(parseId, (puzzle, model, marks) => {
    const { clues, totals, counts } = puzzle;
    const holds = valuesInCells(model, MONSTERS, clues);
    for (const [at, total] of totals.entries()) {
      const places = holds.map((monsters) => monsters[at]!);
      model.exactly(total, places);
    }
    outlooksOf(puzzle).forEach((outlook, at) => {
      const seen: Literal[] = [];
      for (const { cell, isReflected } of sightFrom(puzzle, outlook)) {
        const [ghost, vampire] = holds[cell]!;
        const isSeen = not(isReflected ? vampire! : ghost!);
        seen.push(seen.includes(isSeen) ? model.both(isSeen, TRUE) : isSeen);
      }
      model.exactly(counts[at]!, seen);
    });
    return enterDigits(puzzle, onlyValues(model, puzzle, holds, MONSTERS), marks, clues, MONSTERS);
  }),
  hinting: { names: { g: 'a ghost', v: 'a vampire', z: 'a zombie' } },
} satisfies PuzzleSolver;

import { count } from '../../../../contracts/jobs/narration.ts';
import { Failure } from '../../../../contracts/messages/failure.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import type { Answer, Family, Photo, ReadOptions, SolveOptions } from '../../../../lib/terminal/family.ts';
import { longestSideOf, writeOverlay } from '../../../../lib/terminal/overlay-file.ts';
import { atStartUp, openCv } from '../../../../lib/terminal/start-up.ts';
import { timeLimit } from '../../../../lib/work/time-limit.ts';
import { type PuzzleName, puzzleNames } from '../../schemas/names.ts';
import type { Decision, Puzzle, Scene } from '../../schemas/scene.ts';
import { settle } from '../../think/settle.ts';
import { solve } from '../../think/solve.ts';
import { parsePuzzle, printLogSolve, printLogSolveInput, showPuzzle } from '../../think/text-formats.ts';
import { inShortOrder } from '../../think/travel.ts';
import type { GcodeOptions } from './gcode-file.ts';

const vision = atStartUp(() => openCv().then(() => import('../../see/read.ts')));

/** `read` has no time limit of its own. */
const SETTLE_MS = 10_000;

async function look({ bytes }: Photo, { game, size, corners }: ReadOptions): Promise<Scene> {
  return (await vision()).readPicture(bytes, { game: game as PuzzleName | undefined, size, corners });
}

export const puzzles: Family = {
  games: puzzleNames(),

  async readPhoto(photo, options) {
    const scene = settle(await look(photo, options), SETTLE_MS);
    const text = () => (options.format === 'log-solve' ? printLogSolveInput(scene).slice(0, -1) : showScene(scene));
    return { fields: scene, text };
  },

  async solvePhoto(photo, options) {
    const seen = await look(photo, options);
    const began = performance.now();
    const scene = settle(seen, options.timeMs);
    const decision = decide(scene, options, began);
    if (options.overlay) {
      const { overlay } = await import('../../see/overlay.ts');
      await writeOverlay(options.overlay, photo, () => overlay(photo.bytes, scene, decision, longestSideOf(scene)));
    }
    return answer({ input: photo.path, puzzle: scene, decision, scene }, options);
  },

  async solveText(text, options, input) {
    const began = performance.now();
    const puzzle = parsePuzzle(text, options.game as PuzzleName | undefined, timeLimit(options.timeMs, began));
    return answer({ input, puzzle, decision: decide(puzzle, options, began) }, options);
  },
};

/** All the searches for one input share one budget. */
function decide(puzzle: Puzzle, { format = 'text', timeMs }: SolveOptions, began: number): Decision {
  if (format !== 'text' && format !== 'log-solve') throw new Failure('bad-input', `--format ${format} is for Gomoku.`);
  return inShortOrder(solve(puzzle, timeMs, began), () => performance.now() > began + timeMs);
}

async function answer(
  solved: { input: string; puzzle: Puzzle & GridSize; decision: Decision; scene?: Scene },
  options: SolveOptions,
): Promise<Answer> {
  const { puzzle, decision } = solved;
  if (options.gcode) await (await import('./gcode-file.ts')).writeGcode(options as GcodeOptions, solved);
  const text = () =>
    options.format === 'log-solve' ? printLogSolve(puzzle, decision).slice(0, -1) : showSolution(puzzle, decision);
  return { fields: { ...puzzle, solution: decision.solution, gestures: decision.gestures }, text };
}

function showScene(scene: Scene): string {
  const isPlayed = scene.marks?.some((row) => /[^.]/.test(row));
  const marks = isPlayed ? `\nWith what a player has entered:\n${showPuzzle(scene, scene.marks)}` : '';
  return `${scene.game} ${scene.id} (confidence ${scene.confidence.toFixed(2)})\n${showPuzzle(scene)}${marks}`;
}

function showSolution(puzzle: Puzzle, { solution, gestures }: Decision): string {
  const work = count(gestures.length, gestures.every(({ type }) => type === 'tap') ? 'tap' : 'gesture');
  const verdict = gestures.length > 0 ? `Solved in ${work}.` : 'Already solved.';
  return `${puzzle.game} ${puzzle.id}\n${showPuzzle(puzzle, solution)}\n${verdict}`;
}

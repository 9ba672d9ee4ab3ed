import { count } from '../../../../contracts/jobs/narration.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import type { Answer, Photo, ReadOptions, SolveOptions } from '../../../../lib/terminal/offline.ts';
import { longestSideOf } from '../../../../lib/terminal/output-files.ts';
import { atStartUp } from '../../../../lib/terminal/start-up.ts';
import { tell } from '../../../../lib/terminal/terminal.ts';
import { timeLimit } from '../../../../lib/work/time-limit.ts';
import type { Hint } from '../../schemas/hint.ts';
import type { Decision, Puzzle, Scene } from '../../schemas/scene.ts';
import { unwrap } from '../../think/brought/index.ts';
import { settle } from '../../think/settle.ts';
import { loadSolvers, solve } from '../../think/solvers.ts';
import { candidatesFor, parsePuzzle, printAs, showAnswer, showPuzzle } from '../../think/text-formats.ts';
import { inShortOrder } from '../../think/travel.ts';
import type { GcodeOptions } from './gcode-file.ts';

/** `read` has no time limit of its own. */
const SETTLE_MS = 10_000;

export type Flags = Partial<GcodeOptions> & { hint?: boolean };
type Options = SolveOptions & Flags;
type Found = { decision: Decision; hint?: Hint };

export function answerReading(seen: Scene, { format = 'text', json }: ReadOptions): Answer {
  const scene = settle(seen, SETTLE_MS);
  if (!json) scene.notes?.forEach((note) => tell(note));
  return { fields: scene, text: () => (format === 'text' ? showScene(scene) : printAs(format, scene).slice(0, -1)) };
}

export async function solveScene(seen: Scene, options: Options, { path, bytes }: Photo): Promise<Answer> {
  const began = performance.now();
  const scene = settle(seen, options.timeMs);
  const found = { scene, ...(await decide(scene, options, began)) };
  if (!options.json) scene.notes?.forEach((note) => tell(note));
  return {
    ...(await answer({ input: path, puzzle: scene, ...found }, options)),
    overlay: async () =>
      (await import('../../see/overlay/overlay.ts')).overlay(
        bytes,
        scene,
        found.decision,
        longestSideOf(scene),
        found.hint,
      ),
  };
}

export async function solveText(given: string, options: Options, input: string): Promise<Answer> {
  const { text, game, marks, notes } = unwrap(given, options.game, options.timeMs);
  await atStartUp(() => loadSolvers(candidatesFor(text, game)))();
  const began = performance.now();
  const puzzle = { ...parsePuzzle(text, game, timeLimit(options.timeMs, began)), marks };
  const solved = await answer({ input, puzzle, ...(await decide(puzzle, options, began)) }, options);
  if (!options.json) notes?.forEach((note) => tell(note));
  return { ...solved, fields: { ...solved.fields, notes } };
}

/** All the searches for one input share one budget. */
async function decide(puzzle: Puzzle, { timeMs, hint }: Options, began: number): Promise<Found> {
  if (hint) return (await import('../../think/hints/hint.ts')).hintFor(puzzle, timeMs, began);
  return { decision: inShortOrder(solve(puzzle, timeMs, began), () => performance.now() > began + timeMs) };
}

async function answer(
  solved: Found & { input: string; puzzle: Puzzle & GridSize; scene?: Scene },
  options: Options,
): Promise<Answer> {
  const { puzzle, decision, hint } = solved;
  if (hint) return { fields: { ...puzzle, hint }, text: () => showHint(puzzle, hint) };
  const { format = 'text' } = options;
  if (options.gcode) await (await import('./gcode-file.ts')).writeGcode(options as GcodeOptions, solved);
  const text = () =>
    format === 'text' ? showSolution(puzzle, decision) : printAs(format, puzzle, decision).slice(0, -1);
  return {
    fields: { ...puzzle, solution: decision.solution, gestures: decision.gestures, isPartial: decision.isPartial },
    text,
  };
}

function showScene(scene: Scene): string {
  const isPlayed = scene.marks?.some((row) => /[^.]/.test(row));
  const marks = isPlayed ? `\nWith what a player has entered:\n${showPuzzle(scene, scene.marks)}` : '';
  return `${scene.game} ${scene.id} (confidence ${scene.confidence.toFixed(2)})\n${showPuzzle(scene)}${marks}`;
}

const showHint = (puzzle: Puzzle, { marks = puzzle.marks, message }: Hint): string =>
  `${puzzle.game} ${puzzle.id}\n${showPuzzle(puzzle, marks)}\n${message}`;

function showSolution(puzzle: Puzzle, decision: Decision): string {
  const { gestures, isPartial } = decision;
  const work = count(gestures.length, gestures.every(({ type }) => type === 'tap') ? 'tap' : 'gesture');
  const verdict = isPartial
    ? `Next: ${work}; then take another picture.`
    : gestures.length > 0
      ? `Solved in ${work}.`
      : 'Already solved.';
  return `${puzzle.game} ${puzzle.id}\n${showAnswer(puzzle, decision)}\n${verdict}`;
}

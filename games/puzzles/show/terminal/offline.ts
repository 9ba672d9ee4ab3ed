import { cornersIn } from '../../../../lib/terminal/options.ts';
import { Option } from 'commander';
import { count } from '../../../../contracts/jobs/narration.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import type { Answer, Offline, Photo, ReadOptions, SolveOptions } from '../../../../lib/terminal/offline.ts';
import { longestSideOf } from '../../../../lib/terminal/output-files.ts';
import { atStartUp, openCv } from '../../../../lib/terminal/start-up.ts';
import { timeLimit } from '../../../../lib/work/time-limit.ts';
import type { Decision, Puzzle, Scene } from '../../schemas/scene.ts';
import { settle } from '../../think/settle.ts';
import { solve } from '../../think/solve.ts';
import { parsePuzzle, FORMAT_NAMES, printAs, showPuzzle } from '../../think/text-formats.ts';
import { looksLikeGameId } from '../../rules/grid.ts';
import { inShortOrder } from '../../think/travel.ts';
import type { GcodeOptions } from './gcode-file.ts';

const vision = atStartUp(() => openCv().then(() => import('../../see/read.ts')));

/** `read` has no time limit of its own. */
const SETTLE_MS = 10_000;

async function look({ bytes }: Photo, { game, size, corners }: ReadOptions): Promise<Scene> {
  return (await vision()).readPicture(bytes, { game, size, corners });
}

type Flags = Partial<GcodeOptions>;

const solveOptions = () => [
  new Option('--gcode <out.gcode>', "write the puzzle's taps as a file of G-code"),
  new Option('--profile <profile>', 'for --gcode, the rig profile').env('TABLEHAND_PROFILE'),
  new Option(
    '--grid-mm <x,y,x,y,x,y,x,y>',
    "for --gcode, the grid's corners on the table, from its top left; otherwise the photo is the rig camera's",
  ).argParser(cornersIn),
];

const formats = (what: string) => ({
  names: FORMAT_NAMES,
  help: `${FORMAT_NAMES.join(' or ')} prints that tool's ${what}`,
});

export default {
  usage: {
    read: { summary: 'the puzzle', formats: formats('input matrix') },
    solve: { summary: 'solve each puzzle', options: solveOptions, formats: formats('grid and click lines') },
  },
  exclusive: ['gcode'],
  misuse: ({ gcode, profile }, inputs) =>
    gcode && (inputs.length > 1 || !profile) && '--gcode takes one puzzle at a time, and needs --profile',
  look,

  read(seen, { format = 'text' }) {
    const scene = settle(seen, SETTLE_MS);
    const text = () => (format === 'text' ? showScene(scene) : printAs(format, scene).slice(0, -1));
    return { fields: scene, text };
  },

  async solve(seen, options, { path, bytes }) {
    const began = performance.now();
    const scene = settle(seen, options.timeMs);
    const decision = decide(scene, options, began);
    return {
      ...(await answer({ input: path, puzzle: scene, decision, scene }, options)),
      overlay: async () => (await import('../../see/overlay.ts')).overlay(bytes, scene, decision, longestSideOf(scene)),
    };
  },

  text: {
    inPlace: { name: 'a game ID', is: looksLikeGameId },
    solve(text, options, input) {
      const began = performance.now();
      const puzzle = parsePuzzle(text, options.game, timeLimit(options.timeMs, began));
      return answer({ input, puzzle, decision: decide(puzzle, options, began) }, options);
    },
  },
} satisfies Offline<Scene, Flags>;

/** All the searches for one input share one budget. */
const decide = (puzzle: Puzzle, { timeMs }: SolveOptions, began: number): Decision =>
  inShortOrder(solve(puzzle, timeMs, began), () => performance.now() > began + timeMs);

async function answer(
  solved: { input: string; puzzle: Puzzle & GridSize; decision: Decision; scene?: Scene },
  options: SolveOptions & Flags,
): Promise<Answer> {
  const { puzzle, decision } = solved;
  const { format = 'text' } = options;
  if (options.gcode) await (await import('./gcode-file.ts')).writeGcode(options as GcodeOptions, solved);
  const text = () =>
    format === 'text' ? showSolution(puzzle, decision) : printAs(format, puzzle, decision).slice(0, -1);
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

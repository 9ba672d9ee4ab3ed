import { Failure, messageOf, problemOf } from '../../contracts/failure.ts';
import { rounded } from '../../contracts/geometry.ts';
import { looksLikeGomoku } from '../../contracts/gomoku/formats.ts';
import { count } from '../../contracts/narration.ts';
import type { Decision, GridSize, Hints, Puzzle, Scene } from '../../contracts/scene.ts';
import { decodeText } from '../runtime/text.ts';
import { Engine } from '../solver/gomoku/engine.ts';
import { solve as solvePuzzle } from '../solver/solve.ts';
import { clueRows, looksLikeGameId, parsePuzzle, printLogSolve, printLogSolveInput } from '../solver/text-formats.ts';
import { looksLikePicture } from '../vision/signatures.ts';
import type { GcodeOptions } from './gcode-file.ts';
import { isFile, isNamedAsFile, isNamedAsPicture, readInput } from './inputs.ts';
import { writeOverlay } from './overlay-file.ts';
import { type GomokuOptions, solveGomoku } from './solve-gomoku.ts';
import { print, printJson, progressBar, showProgress, tell } from './terminal.ts';

export interface ReadOptions extends Omit<Hints, 'id'> {
  format?: 'text' | 'log-solve';
  json?: boolean;
}

export interface SolveOptions extends Omit<ReadOptions, 'game' | 'format'>, GomokuOptions, Partial<GcodeOptions> {
  game?: ReadOptions['game'] | 'gomoku';
  overlay?: string;
}

interface Answer {
  fields: object;
  text: () => string;
}

/** Loading vision or the engine is start-up: it does not count towards an input's time. */
let startUpMs = 0;
let vision: Promise<typeof import('../vision/read.ts')> | undefined;
let engine: Engine | undefined;

async function startUp<T>(load: () => T | Promise<T>): Promise<T> {
  const began = performance.now();
  const loaded = await load();
  startUpMs += performance.now() - began;
  return loaded;
}

async function look(bytes: Buffer, { game, size, corners }: Omit<Hints, 'id'>): Promise<Scene> {
  const { readPicture } = await startUp(
    () =>
      (vision ??= import('../vision/opencv.ts')
        .then(({ loadOpenCv }) => loadOpenCv(tell))
        .then(() => import('../vision/read.ts'))),
  );
  return readPicture(bytes, { game, size, corners });
}

export function read(photos: string[], options: ReadOptions): Promise<void> {
  return answerEach(photos, options, async (photo) => {
    const scene = await look(await readInput(photo), options);
    const text = () => (options.format === 'log-solve' ? printLogSolveInput(scene).slice(0, -1) : showScene(scene));
    return { fields: scene, text };
  });
}

export function solve(inputs: string[], options: SolveOptions): Promise<void> {
  return answerEach(inputs, options, async (input) => {
    const { game, format = 'text' } = options;
    const bytes = isGivenInPlace(input, game) ? Buffer.from(input) : await readInput(input);
    const isPicture = looksLikePicture(bytes) || isNamedAsPicture(input);
    if (options.overlay && !isPicture) throw new Failure('bad-input', '--overlay needs a photo to draw on.');
    const written = isPicture ? '' : decodeText(bytes);
    if (game === 'gomoku' || (!game && looksLikeGomoku(written))) {
      if (isPicture) throw new Failure('unknown-game', 'Gomoku is not read from photos; give its moves instead.');
      if (options.gcode) throw new Failure('bad-input', '--gcode is for puzzles.');
      return solveGomoku(await startUp(() => (engine ??= new Engine())), written, options);
    }

    if (format !== 'text' && format !== 'log-solve')
      throw new Failure('bad-input', `--format ${format} is for Gomoku.`);
    const scene = isPicture ? await look(bytes, { ...options, game }) : undefined;
    const puzzle = scene ?? parsePuzzle(written, game);
    const decision = solvePuzzle(puzzle, options.timeMs);
    if (options.overlay && scene) await writeOverlay(options.overlay, { path: input, bytes }, scene, decision);
    if (options.gcode) {
      const { writeGcode } = await import('./gcode-file.ts');
      await writeGcode(options as GcodeOptions, { input, puzzle, decision, scene });
    }
    const text = () =>
      format === 'log-solve' ? printLogSolve(puzzle, decision).slice(0, -1) : showSolution(puzzle, decision);
    return { fields: { ...puzzle, solution: decision.solution, gestures: decision.gestures }, text };
  });
}

/** Whether the argument is itself the puzzle or the moves, and not the name of a file. */
const isGivenInPlace = (input: string, game: SolveOptions['game']) =>
  !isFile(input) && (looksLikeGameId(input) || looksLikeGomoku(input) || (game === 'gomoku' && !isNamedAsFile(input)));

/** One bad input does not stop the rest. */
async function answerEach(
  inputs: string[],
  { json, format = 'text' }: Pick<SolveOptions, 'json' | 'format'>,
  work: (input: string) => Promise<Answer>,
) {
  for (const [index, input] of inputs.entries()) {
    if (inputs.length > 1) showProgress(`${progressBar(index, inputs.length)} ${input}`);
    const began = performance.now() - startUpMs;
    try {
      const { fields, text } = await work(input);
      if (json) printJson({ input, ...fields, ms: rounded(performance.now() - startUpMs - began, 1) });
      else print(inputs.length > 1 && format === 'text' ? `${input}\n${text()}\n` : text());
    } catch (error) {
      process.exitCode = 1;
      if (json) printJson({ input, error: problemOf(error) });
      else tell(`${input}: ${messageOf(error)}`);
    }
  }
}

const showRows = (rows: string[]) => rows.map((row) => `  ${[...row].join(' ')}`).join('\n');

function showScene(scene: Scene): string {
  const marks = scene.marks?.some((row) => /[^.]/.test(row)) ? `\nA player has entered:\n${showRows(scene.marks)}` : '';
  return `${scene.game} ${scene.id} (confidence ${scene.confidence.toFixed(2)})\n${showRows(clueRows(scene))}${marks}`;
}

const showSolution = ({ game, id }: Puzzle & GridSize, { solution, gestures }: Decision) =>
  `${game} ${id}\n${showRows(solution)}\n${gestures.length > 0 ? `Solved in ${count(gestures.length, 'tap')}.` : 'Already solved.'}`;

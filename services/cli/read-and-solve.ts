import { Failure, messageOf, problemOf } from '../../contracts/failure.ts';
import { rounded } from '../../contracts/geometry.ts';
import { count } from '../../contracts/narration.ts';
import type { Decision, GridSize, Hints, Puzzle, Scene } from '../../contracts/scene.ts';
import { decodeText } from '../runtime/text.ts';
import { solve as solvePuzzle } from '../solver/solve.ts';
import { clueRows, looksLikeGameId, parsePuzzle, printLogSolve, printLogSolveInput } from '../solver/text-formats.ts';
import { looksLikePicture } from '../vision/signatures.ts';
import { isFile, isNamedAsPicture, readInput } from './inputs.ts';
import { writeOverlay } from './overlay-file.ts';
import { print, printJson, progressBar, showProgress, tell } from './terminal.ts';

export interface ReadOptions extends Omit<Hints, 'id'> {
  format?: 'text' | 'log-solve';
  json?: boolean;
}

export interface SolveOptions extends ReadOptions {
  timeMs: number;
  overlay?: string;
}

interface Answer {
  fields: object;
  text: () => string;
}

/** Loading vision, and perhaps building it, is start-up: it does not count towards an input's time. */
let startUpMs = 0;
let vision: Promise<typeof import('../vision/read.ts')> | undefined;

async function look(bytes: Buffer, { game, size, corners }: ReadOptions): Promise<Scene> {
  const began = performance.now();
  vision ??= import('../vision/opencv.ts')
    .then(({ loadOpenCv }) => loadOpenCv(tell))
    .then(() => import('../vision/read.ts'));
  const { readPicture } = await vision;
  startUpMs += performance.now() - began;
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
    const bytes = !isFile(input) && looksLikeGameId(input) ? Buffer.from(input) : await readInput(input);
    const scene = looksLikePicture(bytes) || isNamedAsPicture(input) ? await look(bytes, options) : undefined;
    if (options.overlay && !scene) throw new Failure('bad-input', '--overlay needs a photo to draw on.');
    const puzzle = scene ?? parsePuzzle(decodeText(bytes), options.game);
    const decision = solvePuzzle(puzzle, options.timeMs);
    if (options.overlay && scene) await writeOverlay(options.overlay, { path: input, bytes }, scene, decision);
    const text = () =>
      options.format === 'log-solve' ? printLogSolve(puzzle, decision).slice(0, -1) : showSolution(puzzle, decision);
    return { fields: { ...puzzle, solution: decision.solution, gestures: decision.gestures }, text };
  });
}

/** One bad input does not stop the rest. */
async function answerEach(inputs: string[], { json, format }: ReadOptions, work: (input: string) => Promise<Answer>) {
  for (const [index, input] of inputs.entries()) {
    if (inputs.length > 1) showProgress(`${progressBar(index, inputs.length)} ${input}`);
    const began = performance.now() - startUpMs;
    try {
      const { fields, text } = await work(input);
      if (json) printJson({ input, ...fields, ms: rounded(performance.now() - startUpMs - began, 1) });
      else print(inputs.length > 1 && format !== 'log-solve' ? `${input}\n${text()}\n` : text());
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

import { randomInt } from 'node:crypto';
import { validate } from '../../../../contracts/messages/failure.ts';
import { answer, forEachInput, printable } from '../../../../lib/terminal/terminal.ts';
import { annotatedSgf } from '../../coach/annotated-sgf.ts';
import { exercisesIn, taskOf } from '../../coach/exercises.ts';
import { afterLine } from '../../coach/positions.ts';
import { percent } from '../../coach/sentences.ts';
import { isFault, VERDICT_WORDS } from '../../coach/verdicts.ts';
import { printSgf } from '../../rules/formats/sgf.ts';
import { gameOf } from '../../rules/position.ts';
import { type Exercise, ExerciseRequest, type Review, type ReviewedMove } from '../../schemas/coach.ts';
import { forcedWin } from '../../think/coach/forced-wins.ts';
import { review } from '../../think/coach/review.ts';
import { Engine } from '../../think/engine.ts';
import { drawBoard } from './board-diagram.ts';
import type { CoachOptions } from './coach-options.ts';
import { readRecord } from './record.ts';

const BAR_WIDTH = 10;

function withReviews(inputs: string[], options: CoachOptions, tell: (input: string, of: Review, ms: number) => void) {
  const { rule, size, timeMs } = options;
  const engine = new Engine();
  return forEachInput(inputs, options, async (input) => {
    const began = performance.now();
    const reviewed = review(engine, await readRecord(input, { rule, size }), { budgetMs: timeMs });
    tell(input, reviewed, Math.round(performance.now() - began));
  });
}

function linesOn({ ply, colour, move, verdict, comment, chance, missed, allows }: ReviewedMove): string[] {
  const bar = '#'.repeat(Math.round(BAR_WIDTH * chance)).padEnd(BAR_WIDTH, '.');
  const row = `${String(ply).padStart(3)} ${colour} ${move.padEnd(3)} ${bar} ${percent(chance).padStart(5)}  ${VERDICT_WORDS[verdict].name}`;
  if (!isFault(verdict)) return [row];
  const notes = [comment, missed && `The win: ${missed.line.join(' ')}`, allows && `Then: ${allows.line.join(' ')}`];
  return [row, ...notes.flatMap((note) => (note ? `      ${note}` : []))];
}

const describe = ({ moves, summary }: Review) =>
  ["    Move      Black's chance", ...moves.flatMap(linesOn), summary].join('\n');

export const reviewEach = (inputs: string[], options: CoachOptions): Promise<void> =>
  withReviews(inputs, options, (input, reviewed, ms) => {
    const heading = inputs.length > 1 ? `${printable(input)}\n` : '';
    const text = options.sgf ? annotatedSgf(reviewed).trimEnd() : heading + describe(reviewed);
    answer(options, { input, game: 'gomoku', ...reviewed, ms }, text);
  });

function printExercise(exercise: Exercise, options: CoachOptions, origin: object): void {
  const { solution } = exercise;
  const [game, task] = [gameOf({ ...exercise, moves: [] }), taskOf(exercise)];
  const text = options.sgf
    ? printSgf(afterLine(game, solution), { played: solution.length, about: { C: task } }).trimEnd()
    : [task, ...drawBoard(game), `Solution: ${solution.join(' ')}\n`].join('\n');
  answer(options, { ...origin, game: 'gomoku', task, ...exercise }, text);
}

export async function printExercises(inputs: string[], options: CoachOptions): Promise<void> {
  if (inputs.length > 0) {
    return withReviews(inputs, options, (input, reviewed) => {
      for (const exercise of exercisesIn(reviewed, options.player)) printExercise(exercise, options, { input });
    });
  }
  const { moves, size, rule, count = 1, seed: first = randomInt(1e9) } = options;
  const engine = new Engine();
  for (let seed = first; seed < first + count; seed++) {
    const request = validate(ExerciseRequest, { moves, size, rule, seed }, 'The exercise', 'bad-input');
    printExercise(forcedWin(engine, request), options, { seed });
  }
}

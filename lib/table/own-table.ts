import { Failure, isFailure } from '../../contracts/messages/failure.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import { readPuzzle } from '../../games/puzzles/reading.ts';
import type { Robot } from './robot.ts';

/** For the games without a screen. A puzzle's grid can pass for a board, and its lines for sticks. */
export async function refusePuzzle({ run, job }: Robot, frame: Frame): Promise<void> {
  const scene = await readPuzzle(run, frame, {}).catch((error: unknown) => {
    if (!isFailure(error, 'no-grid', 'unknown-game', 'unsure', 'no-solution', 'several-solutions')) throw error;
  });
  if (!scene) return;
  throw new Failure(
    'table-changed',
    `The camera sees a puzzle (${scene.game}), and not this game of ${job.game}; put that back and resume, or start a new job.`,
  );
}

/** Before the first motion of a run. No picture is known to be clear yet, so only stillness can tell of a hand. */
export async function checkTable(robot: Robot): Promise<void> {
  const frame = await robot.lookout.untilClear({ still: true });
  const hasSeenItsTable = robot.job.frame !== undefined;
  if (!hasSeenItsTable) return;
  await refusePuzzle(robot, frame).catch(async (error: unknown) => {
    if (isFailure(error, 'table-changed')) await robot.keep(frame);
    throw error;
  });
}

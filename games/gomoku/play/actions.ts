import type { Job } from '../../../contracts/jobs/job.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Robot } from '../../../lib/table/robot.ts';
import { contentAt, STRONGEST_LEVEL } from '../rules/board.ts';
import { parsePoint } from '../rules/formats/move-list.ts';
import { pointsOf, positionOf } from '../rules/formats/reading.ts';
import { play } from '../rules/game.ts';
import { gameOf } from '../rules/position.ts';
import type { Match } from '../schemas/match.ts';
import type { Analysis, Content } from '../schemas/messages.ts';
import type { BoardScene } from '../schemas/scene.ts';
import { chooseMove } from '../subjects.ts';

const isRobotsTurn = (match: Match) => gameOf(match).toMove === match.colour;

function requireEngine(match: Match, refusal: string): Match {
  if (match.friend) throw new Failure('bad-input', `${refusal} in a game against a friend.`);
  return match;
}

export function analyse({ run, job }: Robot, level = job.match!.level): Promise<Analysis> {
  const { size, rule, position, moves, thinkMs } = job.match!;
  return run.bus.call(chooseMove, run.address, { size, rule, position, moves, level, budgetMs: thinkMs }, run);
}

export async function hint(robot: Robot): Promise<void> {
  const match = requireEngine(robot.job.match!, 'There are no hints');
  if (!match.position || isRobotsTurn(match)) throw new Failure('bad-input', 'A hint is given on your own turn.');
  await robot.record({ type: 'hinted', analysis: await analyse(robot, STRONGEST_LEVEL) });
}

export async function takeBack(robot: Robot): Promise<void> {
  const match = requireEngine(robot.job.match!, 'No move is taken back');
  const moves = match.position && isRobotsTurn(match) ? 1 : 2;
  if (match.moves.length < moves) throw new Failure('bad-input', 'You have made no move that could be taken back.');
  await robot.record({ type: 'taken-back', moves });
}

/** A link may outlive its game, and must then do nothing to the rig's next one. */
export function requireFriendOf({ job, match }: Job, meant: string): void {
  if (job !== meant || !match?.friend)
    throw new Failure('game-over', `The rig is not playing a friend in job ${meant}.`);
}

export async function takeFriendsMove(robot: Robot, { point, after }: { point: string; after: number }): Promise<void> {
  const match = robot.job.match!;
  const game = match.position && gameOf(match);
  if (game?.toMove !== match.colour || match.chosen || game.stones.length !== after) {
    throw new Failure('illegal-move', 'It is not your turn.');
  }
  play(game, parsePoint(point));
  await robot.record({ type: 'friend-chose', point: point.toLowerCase() });
}

/** A stone that the game took from a misreading is undone, with all that was played after it. */
export async function correct(robot: Robot, board: BoardScene | undefined, at: string, content: Content) {
  const point = at.toLowerCase();
  const seen = board && pointsOf(board).find(({ name }) => name === point);
  if (!seen) throw new Failure('bad-input', board ? `${point} is off the board.` : 'No board has been seen yet.');
  await robot.record({ type: 'corrected', point, reads: seen.reads, content });

  const match = robot.job.match!;
  if (!match.position || [content, 'empty'].includes(contentAt(gameOf(match), parsePoint(point)))) return;
  const played = match.moves.indexOf(point);
  await robot.record(
    played >= 0
      ? { type: 'taken-back', moves: match.moves.length - played, wasMisread: true }
      : { type: 'set-up', size: board.size, position: positionOf(pointsOf(board, match.corrections)) },
  );
}

import { Failure } from '../../../contracts/messages/failure.ts';
import { contentAt } from '../rules/board.ts';
import { STRONGEST_LEVEL } from '../rules/levels.ts';
import { parsePoint } from '../rules/formats/move-list.ts';
import { pointsOf, positionOf } from '../rules/formats/reading.ts';
import { play } from '../rules/game.ts';
import { gameOf } from '../rules/position.ts';
import { choicesOpen, isInOpening, isRobotsTurn, openingOf } from '../rules/openings/at-table.ts';
import type { GomokuJob, Match } from '../schemas/match.ts';
import type { Analysis, Content } from '../schemas/messages.ts';
import type { BoardScene } from '../schemas/scene.ts';
import { chooseMove } from '../subjects.ts';
import type { GomokuTable } from './board-reader.ts';

function requireEngine(match: Match, refusal: string): Match {
  if (match.friend) throw new Failure('bad-input', `${refusal} in a game against a friend.`);
  return match;
}

export function analyse({ call, job }: GomokuTable, level = job.match!.level): Promise<Analysis> {
  const { size, rule, position, moves, thinkMs } = job.match!;
  return call(chooseMove, { size, rule, position, moves, level, budgetMs: thinkMs });
}

export async function hint(table: GomokuTable): Promise<void> {
  const match = requireEngine(table.job.match!, 'There are no hints');
  if (isInOpening(match)) throw new Failure('bad-input', 'Hints are given once the colours are chosen.');
  if (!match.position || isRobotsTurn(match)) throw new Failure('bad-input', 'A hint is given on your own turn.');
  await table.record({ type: 'hinted', analysis: await analyse(table, STRONGEST_LEVEL) });
}

export async function takeBack(table: GomokuTable): Promise<void> {
  const match = requireEngine(table.job.match!, 'No move is taken back');
  const moves = match.position && isRobotsTurn(match) ? 1 : 2;
  if (match.moves.length < moves) throw new Failure('bad-input', 'You have made no move that could be taken back.');
  if (match.moves.length - moves < (openingOf(match)?.game.stones.length ?? 0))
    throw new Failure('bad-input', 'The stones of the opening are not taken back.');
  await table.record({ type: 'taken-back', moves });
}

/** A link may outlive its game, and must then do nothing to the rig's next one. */
export function requireFriendOf({ job, match }: GomokuJob, meant: string): void {
  if (job !== meant || !match?.friend)
    throw new Failure('game-over', `The rig is not playing a friend in job ${meant}.`);
}

export async function takeFriendsMove(
  table: GomokuTable,
  { point, after }: { point: string; after: number },
): Promise<void> {
  const match = table.job.match!;
  const game = match.position && gameOf(match);
  if (!game || !isRobotsTurn(match) || match.chosen || game.stones.length !== after) {
    throw new Failure('illegal-move', 'It is not your turn.');
  }
  if (choicesOpen(match).length > 0) throw new Failure('illegal-move', 'Choose a colour first.');
  play(game, parsePoint(point));
  await table.record({ type: 'friend-chose', point: point.toLowerCase() });
}

/** A stone that the game took from a misreading is undone, with all that was played after it. */
export async function correct(table: GomokuTable, board: BoardScene | undefined, at: string, content: Content) {
  const point = at.toLowerCase();
  const seen = board && pointsOf(board).find(({ name }) => name === point);
  if (!seen) throw new Failure('bad-input', board ? `${point} is off the board.` : 'No board has been seen yet.');
  await table.record({ type: 'corrected', point, reads: seen.reads, content });

  const match = table.job.match!;
  if (!match.position || [content, 'empty'].includes(contentAt(gameOf(match), parsePoint(point)))) return;
  const played = match.moves.indexOf(point);
  await table.record(
    played >= 0
      ? { type: 'taken-back', moves: match.moves.length - played, wasMisread: true }
      : { type: 'set-up', size: board.size, position: positionOf(pointsOf(board, match.corrections)) },
  );
}

// Swap and Swap2 at the table.
import { Failure } from '../../../contracts/messages/failure.ts';
import { contentAt, opponentOf, printPoint } from '../rules/board.ts';
import type { Seen } from '../rules/formats/reading.ts';
import { type Choice, choicesIn, choicesOpen, isRobotsTurn, openingOf } from '../rules/openings/at-table.ts';
import { parseAct, printOpening } from '../rules/openings/notation.ts';
import { stonesDue } from '../rules/openings/opening.ts';
import type { Match } from '../schemas/match.ts';
import { chooseInOpening } from '../subjects.ts';
import type { GomokuTable } from './board-reader.ts';

/** The engine's colour, or all the stones that it is to put down. */
export async function chooseOpening(table: GomokuTable): Promise<void> {
  const match = table.job.match!;
  const { size, rule, thinkMs: budgetMs } = match;
  const reply = await table.call(chooseInOpening, { opening: printOpening(openingOf(match)!), size, rule, budgetMs });
  const acts = reply.acts.map(parseAct);
  const points = acts.flatMap((act) => (act.type === 'place' ? printPoint(act.point) : []));
  await table.record({ type: 'opening-chosen', by: 'robot', choice: choicesIn(acts)[0], points });
}

/** A friend chooses for the robot's side, and says how many stones they saw. */
export async function takeChoice(table: GomokuTable, choice: Choice, friendSaw?: number): Promise<void> {
  const match = table.job.match!;
  const [open, isFriend] = [choicesOpen(match), friendSaw !== undefined];
  if (open.length === 0 || isRobotsTurn(match) !== isFriend || (isFriend && friendSaw !== match.moves.length))
    throw new Failure('illegal-move', 'It is not your turn to choose a colour.');
  if (!open.includes(choice)) throw new Failure('illegal-move', 'No more stones are added; take black or white.');
  await table.record({ type: 'opening-chosen', by: isFriend ? 'robot' : 'person', choice, points: [] });
}

/** A person may put an opening's stones down together, and in any order. This hides all but the one that is due first. */
export function oneStoneAtATime(match: Match, seen: Seen[]): Seen[] {
  const opening = openingOf(match);
  const due = opening ? stonesDue(opening).length : 0;
  if (!opening || due < 2) return seen;
  const { game } = opening;
  const [own, other] = [game.toMove, opponentOf(game.toMove)].map((colour) =>
    seen.filter(({ point, content, isSure }) => isSure && content === colour && contentAt(game, point) === 'empty'),
  ) as [Seen[], Seen[]];
  if (own.length > Math.ceil(due / 2) || other.length > Math.floor(due / 2)) return seen;
  const later = [...own.slice(1), ...other];
  return seen.map((each) => (later.includes(each) ? { ...each, content: 'empty' } : each));
}

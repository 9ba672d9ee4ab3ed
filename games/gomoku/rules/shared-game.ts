// A match as it is shared with guests and other rigs. Free of zod, for the guests' page.
import type { Job } from '../../../contracts/jobs/job.ts';
import type { GuestAction, SharedGame } from '../schemas/guest.ts';
import type { Match } from '../schemas/match.ts';
import { opponentOf, printPoint } from './board.ts';
import { choicesOpen, isInOpening, isRobotsTurn } from './openings/at-table.ts';
import { gameOf } from './position.ts';

export function sharedGameOf(state: Job['state'], match: Match): SharedGame {
  const { colour, rule, size, position, moves, chosen, opening, choices } = match;
  const played = { rule, size, position, moves: chosen ? [...moves, chosen] : moves };
  const resigned = match.resigned ? opponentOf(colour) : match.friendResigned ? colour : undefined;
  const outcome = resigned ? opponentOf(resigned) : (gameOf(played).outcome ?? undefined);
  return {
    ...played,
    colour,
    opening,
    choices,
    inSquares: match.inSquares ?? false,
    isPlacing: !!chosen && state !== 'ended',
    state: outcome || state === 'ended' ? 'ended' : state === 'paused' ? state : 'playing',
    outcome,
    resigned,
    isAgainstFriend: !!match.friend,
  };
}

/** Whether there is nothing more to see: the last stone of a game that has ended may still be on its way. */
export const isAtRest = ({ state, isPlacing }: SharedGame): boolean => state === 'ended' && !isPlacing;

const stonesIn = (game: SharedGame) => gameOf(game).stones.map((stone) => `${stone.colour} ${printPoint(stone)}`);

/** In an opening one player may be several stones ahead, so there the order of the moves counts. */
const follows = (behind: SharedGame, ahead: SharedGame) =>
  isInOpening(behind) && behind.moves.every((move, at) => move === ahead.moves[at]);

function openingNewsFor(listener: SharedGame, teller: SharedGame): GuestAction | undefined {
  if (listener.isPlacing || !isRobotsTurn(listener) || !follows(listener, teller)) return undefined;
  const after = listener.moves.length;
  const [choice, point] = [teller.choices?.[listener.choices?.length ?? 0], teller.moves[after]];
  if (choicesOpen(listener).length > 0) return choice && { type: 'choose', choice, after };
  return point ? { type: 'move', point, after } : undefined;
}

/** What the person at one rig has done that the other rig has yet to hear of. */
export function newsFor(listener: SharedGame, teller: SharedGame): GuestAction | undefined {
  if (listener.state === 'ended') return undefined;
  if (teller.resigned === listener.colour) return { type: 'resign' };
  if (isInOpening(listener)) return openingNewsFor(listener, teller);
  if (!listener.position || !teller.position || gameOf(listener).toMove !== listener.colour) return undefined;
  const [known, told] = [stonesIn(listener), stonesIn(teller)];
  const [colour, point] = told.find((stone) => !known.includes(stone))?.split(' ') ?? [];
  const isOneAhead = told.length === known.length + 1 && known.every((stone) => told.includes(stone));
  return isOneAhead && colour === listener.colour ? { type: 'move', point: point!, after: known.length } : undefined;
}

/** The stones that keep two games from being one, such as "black h8". A move that is on its way is none of them. */
export function differencesOf(one: SharedGame, other: SharedGame): string[] {
  if (!one.position || !other.position || newsFor(one, other) || newsFor(other, one)) return [];
  if (follows(one, other) || follows(other, one)) return [];
  const [these, those] = [stonesIn(one), stonesIn(other)];
  return [...these.filter((stone) => !those.includes(stone)), ...those.filter((stone) => !these.includes(stone))];
}

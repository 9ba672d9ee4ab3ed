import type { Duel } from '../../../contracts/games/duel.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { GomokuJob } from '../schemas/match.ts';
import { personIn } from '../show/commentary.ts';
import { printSgf } from './formats/sgf.ts';
import { openingOf } from './openings/at-table.ts';
import { gameOf } from './position.ts';

function aboutDuel({ players, forfeit }: Duel): Record<string, string> {
  const result = forfeit && `${forfeit.seat === 0 ? 'W' : 'B'}+${forfeit.reason.code === 'slow-program' ? 'T' : 'F'}`;
  return { CA: 'UTF-8', PB: players[0].name, PW: players[1].name, ...(result && { RE: result }) };
}

/** A job's game as it stands, finished or not. */
export function sgfOf({ job, match, duel, startedAt }: GomokuJob): string {
  if (!match) throw new Failure('not-found', `Job ${job} is not a game of Gomoku.`);
  if (!match.position) throw new Failure('not-found', `Job ${job} has not seen its board yet.`);
  const robot = match.friend ? 'A friend' : `Tablehand level ${match.level}`;
  const players = duel ? aboutDuel(duel) : { [match.colour === 'black' ? 'PB' : 'PW']: robot };
  return printSgf(gameOf(match), {
    opening: openingOf(match),
    played: match.moves.length,
    resignedBy: match.resigned ? personIn(match) : match.friendResigned ? match.colour : undefined,
    about: { ...players, DT: startedAt.slice(0, 10) },
  });
}

import { Failure } from '../../../contracts/messages/failure.ts';
import type { GomokuJob } from '../schemas/match.ts';
import { personIn } from '../show/commentary.ts';
import { printSgf } from './formats/sgf.ts';
import { gameOf } from './position.ts';

/** A job's game as it stands, finished or not. */
export function sgfOf({ job, match, startedAt }: GomokuJob): string {
  if (!match) throw new Failure('not-found', `Job ${job} is not a game of Gomoku.`);
  if (!match.position) throw new Failure('not-found', `Job ${job} has not seen its board yet.`);
  const robot = match.friend ? 'A friend' : `Tablehand level ${match.level}`;
  return printSgf(gameOf(match), {
    played: match.moves.length,
    resignedBy: match.resigned ? personIn(match) : match.friendResigned ? match.colour : undefined,
    about: { [match.colour === 'black' ? 'PB' : 'PW']: robot, DT: startedAt.slice(0, 10) },
  });
}

import type { DuelSettings } from '../../../contracts/games/duel.ts';
import type { Job } from '../../../contracts/jobs/job.ts';
import type { StoredTournament as Stored } from '../../../contracts/tournaments/tournament.ts';
import { duelOf } from '../../../lib/tournaments/entries.ts';

/** Where a tournament's games are played. `game` is a place in its list of games. */
export interface Venue {
  /** The name of the game's job. Asking again gives the same, so a crash leaves no game played twice. */
  book(stored: Stored, game: number): Promise<string>;
  /** Goes on from wherever the job stands. Resolves to it once it has ended, however that was. */
  play(stored: Stored, game: number, job: string, signal: AbortSignal): Promise<Job>;
  /** Ends the job with no result. */
  abandon(job: string): Promise<void>;
}

export function requestFor(stored: Stored, index: number) {
  const { tournament, game, settings, clock, patienceS, entrants, games } = stored;
  const [first, second] = games[index]!.players;
  const duel: DuelSettings = { players: [entrants[first]!, entrants[second]!], clock, patienceS, tournament };
  return { ...duelOf(game).request(settings), game, duel, label: `${tournament}, game ${index + 1}` };
}

import { Failure } from '../../../contracts/messages/failure.ts';
import type { StoredTournament as Stored } from '../../../contracts/tournaments/tournament.ts';
import { playedIn } from '../../../contracts/tournaments/words.ts';
import type { Storage } from '../../../lib/storage/storage.ts';
import { loadTournament, saveTournament } from '../../../lib/storage/tournaments.ts';

const isBeingPlayed = ({ state, games }: Stored) =>
  state === 'running' || games.some((game) => game.state === 'playing');

/** Whether the lab has another tournament of this name. Fails if that one could not be replaced. */
export async function clashesWithLab(storage: Storage, { tournament, id }: Stored): Promise<boolean> {
  const present = await loadTournament(storage, tournament);
  if (!present || present.id === id) return false;
  if (!isBeingPlayed(present)) return true;
  throw new Failure('bad-input', `Another tournament named ${tournament} is being played; nothing was restored.`);
}

/** False if the lab has come at least as far with it. It comes back paused, so that nothing moves. */
export async function restoreTournament(storage: Storage, stored: Stored): Promise<boolean> {
  const present = await loadTournament(storage, stored.tournament);
  if (present?.id === stored.id && (isBeingPlayed(present) || playedIn(present) >= playedIn(stored))) return false;
  await saveTournament(storage, {
    ...stored,
    state: stored.state === 'running' ? 'paused' : stored.state,
    games: stored.games.map((game) => (game.state === 'playing' ? { players: game.players, state: 'waiting' } : game)),
  });
  return true;
}

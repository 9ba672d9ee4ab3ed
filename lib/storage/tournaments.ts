import { StoredTournament } from '../../contracts/tournaments/tournament.ts';
import type { Storage } from './storage.ts';

export async function loadTournament({ tournaments }: Storage, name: string): Promise<StoredTournament | undefined> {
  const entry = await tournaments.get(name);
  return entry?.operation === 'PUT' ? StoredTournament.parse(entry.json()) : undefined;
}

/** An operator can write to the storage, and one stray entry must not hide the rest. */
export async function loadTournaments(storage: Storage): Promise<StoredTournament[]> {
  const loading = (await storage.tournamentKeys()).map((name) =>
    loadTournament(storage, name).catch((error: unknown) => {
      if (error instanceof SyntaxError || (error as Error).name === 'ZodError') return undefined;
      throw error;
    }),
  );
  return (await Promise.all(loading)).filter((each) => each !== undefined);
}

export async function saveTournament({ tournaments }: Storage, stored: StoredTournament): Promise<void> {
  await tournaments.put(stored.tournament, JSON.stringify(stored));
}

import { Failure } from '../../../contracts/messages/failure.ts';
import type { StoredTournament as Stored } from '../../../contracts/tournaments/tournament.ts';
import { loadTournament, loadTournaments, saveTournament } from '../../../lib/storage/tournaments.ts';
import type { PlannerContext } from '../../../lib/table/run.ts';
import { oneAtATime } from '../../../lib/work/waiting.ts';

/** The stored tournaments. Each change begins with a fresh reading, since a write that failed may have been stored. */
export class Shelf {
  private readonly inTurn = oneAtATime();

  constructor(private readonly planner: PlannerContext) {}

  all(): Promise<Stored[]> {
    return loadTournaments(this.planner.storage);
  }

  async get(name: string): Promise<Stored> {
    const stored = await loadTournament(this.planner.storage, name);
    if (!stored) throw new Failure('not-found', `There is no tournament named ${name}.`);
    return stored;
  }

  add(make: (others: Stored[]) => Stored): Promise<Stored> {
    return this.inTurn(async () => this.save(make(await this.all())));
  }

  change(name: string, change: (before: Stored) => Stored): Promise<Stored> {
    return this.inTurn(async () => {
      const before = await this.get(name);
      const after = change(before);
      return after === before ? before : this.save(after);
    });
  }

  remove(name: string): Promise<void> {
    return this.inTurn(() => {
      this.planner.lease.require();
      return this.planner.storage.tournaments.delete(name);
    });
  }

  private async save(stored: Stored): Promise<Stored> {
    this.planner.lease.require();
    await saveTournament(this.planner.storage, stored);
    return stored;
  }
}

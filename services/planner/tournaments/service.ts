import { randomBytes } from 'node:crypto';
import * as subjects from '../../../contracts/subjects/tournaments.ts';
import type { StoredTournament as Stored, Tournament } from '../../../contracts/tournaments/tournament.ts';
import { playedIn } from '../../../contracts/tournaments/words.ts';
import { Lab } from '../../../lib/lab/lab.ts';
import type { Play } from '../../../lib/table/play.ts';
import type { PlannerContext } from '../../../lib/table/run.ts';
import { entered, opened, paused, requireHolder, started, withdrawn } from '../../../lib/tournaments/entries.ts';
import { standingsOf } from '../../../lib/tournaments/standings.ts';
import type { DiskWatch } from '../disk.ts';
import { Director, joinedIn } from './director.ts';
import { RigVenue } from './rig-venue.ts';
import { Shelf } from './shelf.ts';
import { VirtualBoards } from './virtual-board.ts';

/** Takes up the tournaments where the last planner left them. Resolves to the way to lay them down again. */
export async function holdTournaments(planner: PlannerContext, plays: Map<object | undefined, Play>, disk: DiskWatch) {
  const { bus } = planner;
  const lab = new Lab(bus, planner.storage);
  const shelf = new Shelf(planner);
  const [virtualBoards, rigs] = [new VirtualBoards(planner, lab, plays, disk), new RigVenue(lab)];
  const venueOf = ({ rig }: Stored) => (rig ? rigs : virtualBoards);
  const directors = new Map<string, Director>();

  function direct(stored: Stored): void {
    const { tournament } = stored;
    if (directors.has(tournament)) return directors.get(tournament)!.wake();
    const onDone = () => directors.delete(tournament);
    directors.set(tournament, new Director(tournament, { ...planner, lab }, shelf, venueOf(stored), onDone));
  }

  const holdUpOf = ({ tournament, holdUp }: Stored) => holdUp ?? directors.get(tournament)?.holdUp;

  function shown(stored: Stored): Tournament {
    const isJoined = joinedIn(planner);
    const entrants = stored.entrants.map((player) => ({ ...player, isJoined: isJoined(player) }));
    return { ...stored, entrants, standings: standingsOf(stored), holdUp: holdUpOf(stored) };
  }
  const changed = async (name: string, change: (before: Stored) => Stored) => shown(await shelf.change(name, change));

  (await shelf.all()).forEach(direct);

  bus.serve(subjects.listTournaments, {}, async () => ({
    tournaments: (await shelf.all())
      .sort((a, b) => b.createdAt.localeCompare(a.createdAt))
      .map((stored) => {
        const counts = { entrants: stored.entrants.length, games: stored.games.length, played: playedIn(stored) };
        return { ...stored, ...counts, holdUp: holdUpOf(stored) };
      }),
  }));
  bus.serve(subjects.showTournament, {}, async ({ tournament }) => shown(await shelf.get(tournament)));
  bus.serve(subjects.createTournament, {}, async (plan, { caller }) => {
    if (plan.rig) await lab.chooseRig(plan.rig);
    return shown(await shelf.add((others) => opened(caller, plan, others, randomBytes(4).toString('hex'))));
  });
  bus.serve(subjects.enterTournament, {}, ({ tournament, ...entering }, { caller }) =>
    changed(tournament, (stored) => entered(caller, stored, entering)),
  );
  bus.serve(subjects.withdrawEntrant, {}, ({ tournament, name }, { caller }) =>
    changed(tournament, (stored) => withdrawn(caller, stored, name)),
  );
  bus.serve(subjects.pauseTournament, {}, ({ tournament }, { caller }) =>
    changed(tournament, (stored) => paused(caller, stored)),
  );
  bus.serve(subjects.startTournament, {}, async ({ tournament }, { caller }) => {
    const before = await shelf.get(tournament);
    // Even a write that seems to fail may have started it.
    return changed(tournament, (stored) => started(caller, stored)).finally(() => direct(before));
  });
  bus.serve(subjects.deleteTournament, {}, async ({ tournament }, { caller }) => {
    await shelf.change(tournament, (stored) => {
      requireHolder(caller, stored);
      return stored.state === 'running' ? paused(caller, stored) : stored;
    });
    await directors.get(tournament)?.stop();
    const stored = await shelf.get(tournament);
    for (const { state, job } of stored.games) if (job && state !== 'ended') await venueOf(stored).abandon(job);
    await shelf.remove(tournament);
    return {};
  });

  return () => Promise.all([...directors.values()].map((director) => director.stop()));
}

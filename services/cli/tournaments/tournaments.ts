import type { z } from 'zod';
import type { Call } from '../../../contracts/messages/contract.ts';
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import * as subjects from '../../../contracts/subjects/tournaments.ts';
import type { Entering, Tournament } from '../../../contracts/tournaments/tournament.ts';
import { playedIn } from '../../../contracts/tournaments/words.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { agrees, canAsk } from '../../../lib/terminal/asking.ts';
import { type LabOptions, withBus } from '../../../lib/terminal/connect.ts';
import { answer, printable, progressBar, showProgress, tell } from '../../../lib/terminal/terminal.ts';
import { CSV_OF } from '../../../lib/tournaments/standings.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import { describeList, describeTournament } from './tables.ts';

export type NewOptions = LabOptions & {
  set?: Record<string, unknown>;
  meetings?: number;
  clock?: number;
  increment?: number;
  patience?: number;
};
export type EnterOptions = LabOptions & Entering;
export type ShowOptions = LabOptions & { games?: boolean; csv?: boolean };

const CHECK_MS = 500;

const tellAfter = <C extends Call & { reply: typeof Tournament }>(
  contract: C,
  request: z.input<C['request']>,
  options: LabOptions,
) =>
  withBus(options, async (bus) => {
    const shown = (await bus.call(contract, {} as never, request)) as Tournament;
    answer(options, shown, describeTournament(shown));
  });

export const list = (options: LabOptions): Promise<void> =>
  withBus(options, async (bus) => {
    const listed = await bus.call(subjects.listTournaments, {}, {});
    answer(options, listed, describeList(listed.tournaments));
  });

export function create(tournament: string, game: string, options: NewOptions): Promise<void> {
  const { set: settings, meetings, clock: totalMs, increment: incrementMs, patience: patienceS, rig } = options;
  const plan = { tournament, game, settings, meetings, clock: { totalMs, incrementMs }, patienceS, rig };
  return tellAfter(subjects.createTournament, plan, options);
}

export function enter(tournament: string, options: EnterOptions): Promise<void> {
  const { program, owner, level, name } = options;
  return tellAfter(subjects.enterTournament, { tournament, program, owner, level, name }, options);
}

export const withdraw = (tournament: string, name: string, options: LabOptions): Promise<void> =>
  tellAfter(subjects.withdrawEntrant, { tournament, name }, options);

export const pause = (tournament: string, options: LabOptions): Promise<void> =>
  tellAfter(subjects.pauseTournament, { tournament }, options);

export const start = (tournament: string, options: LabOptions & { wait: boolean }): Promise<void> =>
  withBus(options, async (bus) => {
    const begun = await bus.call(subjects.startTournament, {}, { tournament });
    const shown = options.wait ? await follow(bus, begun) : begun;
    answer(options, shown, describeTournament(shown));
    if (shown.state === 'paused') process.exitCode = 1;
  });

/** It goes on through a restart of the lab, as the tournament does. */
async function follow(bus: Bus, begun: Tournament): Promise<Tournament> {
  let shown = begun;
  while (shown.state === 'running') {
    showProgress(progressBar(playedIn(shown), shown.games.length));
    await sleep(CHECK_MS);
    const before = shown;
    shown = await bus.call(subjects.showTournament, {}, { tournament: begun.tournament }).catch((error: unknown) => {
      if (isFailure(error, 'no-broker', 'unavailable', 'timeout', 'interrupted')) return before;
      throw error;
    });
    const { holdUp, state } = shown;
    if (state === 'running' && holdUp && holdUp.message !== before.holdUp?.message) tell(printable(holdUp.message));
  }
  return shown;
}

export const show = (tournament: string, options: ShowOptions): Promise<void> =>
  withBus(options, async (bus) => {
    const shown = await bus.call(subjects.showTournament, {}, { tournament });
    if (!options.csv) return answer(options, shown, describeTournament(shown, options));
    const csv = CSV_OF[options.games ? 'games' : 'standings'](shown);
    // A file gets every name as it is, and a terminal nothing that would steer it.
    process.stdout.write(process.stdout.isTTY ? csv.split('\r\n').map(printable).join('\n') : csv);
  });

export const remove = (tournament: string, options: LabOptions & { yes?: boolean }): Promise<void> =>
  withBus(options, async (bus) => {
    const played = playedIn(await bus.call(subjects.showTournament, {}, { tournament }));
    if (played > 0 && !options.yes) {
      if (!canAsk(options))
        throw new Failure('bad-input', `Tournament ${tournament} has results; to delete them, add --yes.`);
      if (!(await agrees(`Delete the results of ${tournament} for good?`))) return tell('Nothing was deleted.');
    }
    await bus.call(subjects.deleteTournament, {}, { tournament });
    answer(options, { tournament, deleted: true }, `Deleted tournament ${tournament}. Its games stay in the history.`);
  });

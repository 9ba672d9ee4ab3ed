import type { Player } from '../../../contracts/games/duel.ts';
import type { Job } from '../../../contracts/jobs/job.ts';
import { type ErrorCode, isFailure, type Problem, problemOf } from '../../../contracts/messages/failure.ts';
import { firstFew } from '../../../contracts/messages/listing.ts';
import type { StoredTournament as Stored, TournamentGame } from '../../../contracts/tournaments/tournament.ts';
import { namingBrokerTrouble } from '../../../lib/bus/broker-trouble.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import type { PlannerContext } from '../../../lib/table/run.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import type { Shelf } from './shelf.ts';
import type { Venue } from './venue.ts';

const CHECK_MS = 1000;
const VIRTUAL_GAMES_AT_ONCE = 4;

/** These pass by themselves, so the game is tried again. Any other failure pauses the tournament. */
const PASSING: string[] = [
  'no-broker',
  'unavailable',
  'timeout',
  'interrupted',
  'too-many',
  'stale-motion',
] satisfies ErrorCode[];

const POINTS: Partial<Record<string, [number, number]>> = { won: [1, 0], lost: [0, 1], drawn: [0.5, 0.5] };

export function joinedIn({ programs }: PlannerContext): (player: Player) => boolean {
  const joined = programs.list();
  return ({ owner, program }) => !program || joined.some((each) => each.owner === owner && each.program === program);
}

/** Plays one tournament for as long as it has something to do. Every round starts from what is stored. */
export class Director {
  /** What it waits for. */
  holdUp?: Problem;
  private readonly finished: Promise<void>;
  /** By the games' places in the list. */
  private readonly playing = new Map<number, Promise<void>>();
  private readonly stopped = new AbortController();
  private nap = new AbortController();
  /** Since when only games of programs that are away have been left. */
  private idleSince?: number;

  constructor(
    private readonly name: string,
    private readonly planner: PlannerContext & { lab: Lab },
    private readonly shelf: Shelf,
    private readonly venue: Venue,
    private readonly onDone: () => void,
  ) {
    this.finished = this.run();
  }

  wake(): void {
    this.nap.abort();
  }

  /** Its games stay as they are, for the next director. */
  stop(): Promise<void> {
    this.stopped.abort();
    this.wake();
    return this.finished;
  }

  private async run(): Promise<void> {
    while (!this.stopped.signal.aborted) {
      this.nap = new AbortController();
      try {
        if (!(await this.advance()) && !this.nap.signal.aborted) break;
      } catch (error) {
        if (isFailure(error, 'not-found')) break;
        this.holdUp = problemOf(namingBrokerTrouble(error));
        this.idleSince = undefined;
      }
      await sleep(CHECK_MS, this.nap.signal).catch(() => undefined);
    }
    // With no wait before it, so that nobody wakes a director that has left its loop.
    this.onDone();
    await Promise.all(this.playing.values());
  }

  /** False once there is nothing more to do. */
  private async advance(): Promise<boolean> {
    const before = new Set(this.playing.keys());
    let stored = await this.shelf.get(this.name);
    const isJoined = joinedIn(this.planner);
    if (this.nextGames(stored, isJoined).length > 0) {
      stored = await this.shelf.change(this.name, (now) =>
        this.nextGames(now, isJoined).reduce((changed, game) => withGame(changed, game, { state: 'playing' }), now),
      );
    }
    const underWay = stored.games.flatMap(({ state }, game) => (state === 'playing' ? game : []));
    for (const game of underWay.filter((each) => !before.has(each))) {
      const playing = this.play(stored, game).finally(() => {
        this.playing.delete(game);
        this.wake();
      });
      this.playing.set(game, playing);
    }
    if (underWay.length > 0) this.idleSince = undefined;
    else if (stored.state === 'running') await this.awaitAbsent(stored, isJoined);
    return underWay.length > 0 || stored.state === 'running';
  }

  /** In their order, but a program that is busy or away keeps nobody else waiting. */
  private nextGames({ state, rig, games, entrants }: Stored, isJoined: (player: Player) => boolean): number[] {
    if (state !== 'running') return [];
    const underWay = games.filter((game) => game.state === 'playing');
    const busy = new Set(underWay.flatMap(({ players }) => players));
    const away = entrants.map((each) => !isJoined(each));
    const next: number[] = [];
    for (const [index, { state, players }] of games.entries()) {
      if (underWay.length + next.length >= (rig ? 1 : VIRTUAL_GAMES_AT_ONCE)) break;
      if (state !== 'waiting' || players.some((player) => busy.has(player) || away[player])) continue;
      next.push(index);
      for (const player of players) busy.add(player);
    }
    return next;
  }

  /** Only games of programs that are away are left. Unless those come in time, they lose them all. */
  private async awaitAbsent({ entrants, games, patienceS }: Stored, isJoined: (player: Player) => boolean) {
    await this.planner.lab.require('gateway');
    const awaited = new Set(games.flatMap(({ state, players }) => (state === 'waiting' ? players : [])));
    const names = entrants.flatMap((each, at) => (awaited.has(at) && !isJoined(each) ? JSON.stringify(each.name) : []));
    const message = `It waits ${patienceS} s for ${firstFew(names, 5, ', ')}; a program that does not join loses its games.`;
    this.holdUp = { code: 'no-program', message };
    this.idleSince ??= performance.now();
    if (performance.now() - this.idleSince < 1000 * patienceS) return;
    await this.shelf.change(this.name, (now) =>
      now.games.reduce((changed, { state, players }, game) => {
        const points = players.map((player) => Number(isJoined(entrants[player]!))) as [number, number];
        if (state !== 'waiting' || now.state !== 'running' || !points.includes(0)) return changed;
        return withGame(changed, game, { state: 'ended', points, forfeit: 'no-program' });
      }, now),
    );
    this.holdUp = undefined;
  }

  private async play(stored: Stored, game: number): Promise<void> {
    const { name, shelf, venue, planner } = this;
    // An answer that is lost with the broker must not cost its program the game on time.
    const outage = new AbortController();
    const onOutage = () => outage.abort();
    const signal = AbortSignal.any([outage.signal, this.stopped.signal]);
    planner.bus.on('disconnect', onOutage);
    try {
      let { job } = stored.games[game]!;
      if (!job) {
        job = await venue.book(stored, game);
        await shelf.change(name, (now) => withGame(now, game, { job }));
      }
      this.holdUp = undefined;
      const ended = await venue.play(stored, game, job, signal);
      await shelf.change(name, (now) => withResult(now, game, ended));
    } catch (error) {
      const problem = problemOf(namingBrokerTrouble(error));
      if (!signal.aborted) await this.noteTrouble(game, problem);
      await sleep(CHECK_MS, this.stopped.signal).catch(() => undefined);
    } finally {
      planner.bus.off('disconnect', onOutage);
    }
  }

  private async noteTrouble(game: number, problem: Problem): Promise<void> {
    if (problem.message !== this.holdUp?.message)
      this.planner.log.warning(`Tournament ${this.name} is held up: ${problem.message}`, { code: problem.code });
    this.holdUp = problem;
    if (!PASSING.includes(problem.code))
      await this.shelf.change(this.name, (now) => setAside(now, game, problem)).catch(() => undefined);
  }
}

function withGame(stored: Stored, game: number, change: Partial<TournamentGame>): Stored {
  const games = stored.games.with(game, { ...stored.games[game]!, ...change });
  return { ...stored, games, ...(games.every(({ state }) => state === 'ended') && { state: 'ended' }) };
}

/** Nobody loses a game because a machine failed, or a person cancelled it. It is played when the tournament goes on. */
const setAside = (stored: Stored, game: number, holdUp: Problem): Stored => ({
  ...withGame(stored, game, { state: 'waiting', job: undefined }),
  state: 'paused',
  holdUp,
});

function withResult(stored: Stored, game: number, { job, outcome, error, duel }: Job): Stored {
  const points = outcome && POINTS[outcome];
  if (points) return withGame(stored, game, { state: 'ended', points, forfeit: duel?.forfeit?.reason.code });
  const message = `Job ${job} ended with no result. ${error?.message ?? ''}`.trim();
  return setAside(stored, game, { code: error?.code ?? 'interrupted', message });
}

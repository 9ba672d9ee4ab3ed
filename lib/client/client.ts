import type { z } from 'zod';
import type { GameList, GameListing } from '../../contracts/games/listing.ts';
import type { Job } from '../../contracts/jobs/job.ts';
import type { Queue, Ticket } from '../../contracts/jobs/queue.ts';
import type { BusEvent } from '../../contracts/lab/events.ts';
import type { LabOverview, QueueRequest } from '../../contracts/lab/operator.ts';
import type { QuestionKind } from '../../contracts/programs/program.ts';
import { BORROWED_TABLE, type LoanSettings } from '../../contracts/programs/table.ts';
import type { RigStatus } from '../../contracts/rig/rig.ts';
import type * as tournaments from '../../contracts/tournaments/tournament.ts';
import { Gateway, LabError, pathOf, until } from './gateway.ts';
import { type Answering, serve } from './program.ts';
import { BorrowedTable } from './table.ts';

type Tournament = tournaments.Tournament;

/** The fields that every game has, and those of the game itself. */
export type PlaySettings = Omit<z.input<typeof QueueRequest>, 'game'> & Record<string, unknown>;
export type TournamentSettings = Omit<z.input<typeof tournaments.TournamentPlan>, 'tournament' | 'game'>;

const isOver = ({ state }: { state: string }) => state === 'ended' || state === 'paused';

/** A running lab. What is not given comes from TABLEHAND_URL and TABLEHAND_TOKEN. */
export class Lab {
  private readonly gateway: Gateway;

  constructor({
    url = process.env.TABLEHAND_URL || 'http://localhost:8080',
    token = process.env.TABLEHAND_TOKEN,
  } = {}) {
    this.gateway = new Gateway(url, token);
  }

  status(): Promise<LabOverview> {
    return this.gateway.get(pathOf('status'));
  }

  async games(): Promise<GameListing[]> {
    return (await this.gateway.get<GameList>(pathOf('games'))).games;
  }

  /** Every event from now on, or those of these subjects. What happens while the lab is away is missed. */
  async *events({
    subjects = [],
    signal,
  }: { subjects?: string[]; signal?: AbortSignal } = {}): AsyncGenerator<BusEvent> {
    const query = new URLSearchParams(subjects.map((subject): [string, string] => ['subject', subject]));
    for await (const [event] of this.gateway.listen<BusEvent>(`/api/events?${query.toString()}`, signal)) yield event;
  }

  async picture(frameId: string): Promise<Buffer> {
    return Buffer.from(await (await this.gateway.send(pathOf('frames', frameId))).arrayBuffer());
  }

  /** Puts a job in the rig's queue. */
  play(rig: string, game: string, settings: PlaySettings = {}): Promise<Ticket> {
    return this.gateway.post(pathOf('rigs', rig, 'queue'), { ...settings, game });
  }

  queue(rig: string): Promise<Queue> {
    return this.gateway.get(pathOf('rigs', rig, 'queue'));
  }

  job(job: string): Promise<Job> {
    return this.gateway.get(pathOf('jobs', job));
  }

  /** Until the job has ended or paused. */
  wait(job: string): Promise<Job> {
    return until(() => this.job(job), isOver);
  }

  cancel(job: string): Promise<Job> {
    return this.gateway.post(pathOf('jobs', job, 'cancel'));
  }

  /** Halts the rig, whoever is using it. */
  stop(rig: string): Promise<RigStatus> {
    return this.gateway.post(pathOf('rigs', rig, 'stop'));
  }

  /** Waits in the rig's queue, and gives the table back after the work. */
  async borrow<T>(rig: string, work: (table: BorrowedTable) => Promise<T>, loan: z.input<typeof LoanSettings> = {}) {
    const { job } = await this.play(rig, BORROWED_TABLE, { loan });
    try {
      const begun = await until(
        () => this.job(job),
        ({ state }) => state !== 'queued',
      );
      if (isOver(begun)) throw new LabError(begun.error ?? { code: 'cancelled', message: `Job ${job} has ended.` });
      const table = new BorrowedTable(this.gateway, job);
      const result = await work(table);
      await table.release();
      return result;
    } catch (error) {
      await this.cancel(job).catch(() => undefined);
      throw error;
    }
  }

  /** Joins the lab as the program `name`, enters the tournament, and answers until the signal fires. */
  serve<Kind extends QuestionKind>(
    name: string,
    question: Kind,
    answer: Answering<Kind>,
    { tournament, signal }: { tournament?: string; signal?: AbortSignal } = {},
  ): Promise<void> {
    const onJoined = async () => {
      if (tournament) await this.enter(tournament, { program: name });
      const entered = tournament ? `, and is in the tournament ${tournament}` : '';
      console.error(`${name} has joined the lab${entered}. Leave it running; Ctrl-C ends it.`);
    };
    return serve(this.gateway, name, question, answer, { signal, onJoined });
  }

  async tournaments(): Promise<tournaments.TournamentSummary[]> {
    return (await this.gateway.get<tournaments.TournamentList>(pathOf('tournaments'))).tournaments;
  }

  tournament(name: string): Promise<Tournament> {
    return this.gateway.get(pathOf('tournaments', name));
  }

  createTournament(name: string, game: string, settings: TournamentSettings = {}): Promise<Tournament> {
    return this.gateway.post(pathOf('tournaments'), { ...settings, tournament: name, game });
  }

  /** Enters a program of yours or, in your own tournament, the lab's engine at a level. */
  enter(tournament: string, entering: tournaments.Entering): Promise<Tournament> {
    return this.gateway.post(pathOf('tournaments', tournament, 'enter'), entering);
  }

  startTournament(name: string): Promise<Tournament> {
    return this.gateway.post(pathOf('tournaments', name, 'start'));
  }

  /** Until it has ended or paused. */
  waitForTournament(name: string): Promise<Tournament> {
    return until(() => this.tournament(name), isOver);
  }
}

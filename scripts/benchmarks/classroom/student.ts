// One user of the classroom, who reaches the lab only with their own token.
import { type ChildProcess, fork } from 'node:child_process';
import type { Job } from '../../../contracts/jobs/job.ts';
import type { Ticket } from '../../../contracts/jobs/queue.ts';
import type { Problem } from '../../../contracts/messages/failure.ts';
import { endProcess } from '../../../lib/system/programs.ts';
import { until } from '../labs/waits.ts';
import type { Habit, Report } from './program.ts';

const PATIENCE_MS = 180_000;
/** Only its limit ends a job whose program hangs. The others' is for the unforeseen. */
const LIMIT_S = { hanging: 5, other: 180 };
const LONGEST_ANSWER_MS = 600_000;

/** White, the program's side, wins with one stone. */
function endgame(seed: number): string {
  const [row, first] = [3 + (seed % 5), 1 + (seed % 3)];
  const white = [0, 1, 2, 3].map((step) => `${'abcdefghi'[first + step]}${row}`);
  return ['a1', 'a9', 'i1', 'i9', 'e1'].flatMap((black, turn) => [black, white[turn] ?? []].flat()).join(' ');
}

export class Student {
  /** What the program was asked for which job, and what it said. */
  readonly asked: { job: string; move?: string }[] = [];
  hasJoined = false;
  private program?: ChildProcess;
  private isLeaving = false;

  constructor(
    readonly name: string,
    readonly habit: Habit,
    readonly token: string,
    private readonly consoleUrl: string,
  ) {}

  /** And again whenever it has crashed. */
  startProgram(): void {
    const env = { HABIT: this.habit, CONSOLE_URL: this.consoleUrl, TOKEN: this.token };
    this.program = fork(new URL('./program.js', import.meta.url), { env })
      .on('message', (report: Report) => (report.type === 'asked' ? this.asked.push(report) : (this.hasJoined = true)))
      .on('exit', () => this.isLeaving || this.startProgram());
  }

  async leave(): Promise<void> {
    this.isLeaving = true;
    if (this.program) await endProcess(this.program);
  }

  /** Asks again, with the same key, until the lab has said yes. */
  queue(rig: string, label: string, seed: number): Promise<Ticket> {
    const request = {
      game: 'gomoku',
      gomoku: { size: 9 },
      id: endgame(seed),
      seed,
      opponent: 'simulated',
      programs: { solver: 'player', answerMs: LONGEST_ANSWER_MS },
      limitS: this.habit === 'hangs' ? LIMIT_S.hanging : LIMIT_S.other,
      label,
      key: label,
    };
    return until(PATIENCE_MS, `${label} to be queued`, async () => {
      const reply = await this.post<Ticket>(`rigs/${rig}/queue`, request);
      if (!reply.job) throw new Error(reply.error!.message);
      return reply as Ticket;
    });
  }

  /** Tries to steer another's job. Resolves with the jobs that the lab let it steer. */
  async meddleWith({ rig, job }: Pick<Job, 'rig' | 'job'>): Promise<string[]> {
    const replies = [
      await this.post<Job>(`rigs/${rig}/gomoku/actions`, { type: 'resign' }),
      await this.post<Job>(`rigs/${rig}/pause`),
      await this.post<Job>(`jobs/${job}/cancel`),
    ];
    return replies.flatMap((reply) => reply.job ?? []);
  }

  private async post<T>(path: string, body?: object): Promise<Partial<T> & { error?: Problem }> {
    const headers = { authorization: `Bearer ${this.token}`, ...(body && { 'content-type': 'application/json' }) };
    const response = await fetch(`${this.consoleUrl}/api/${path}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
    });
    return (await response.json()) as Partial<T>;
  }
}

// A class at work: every student queues games for a program of their own, while the lab is stopped, and killed.
import type { Ticket } from '../../../contracts/jobs/queue.ts';
import { messageOf } from '../../../contracts/messages/failure.ts';
import { rounded } from '../../../contracts/messages/geometry.ts';
import { addAccounts, collided, jobJournal, stopRig } from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { median, quantile, range } from '../../../lib/geometry/statistics.ts';
import { storeFrame } from '../../../lib/storage/frames.ts';
import { readJournal } from '../../../lib/storage/journal.ts';
import { loadTicket } from '../../../lib/storage/tickets.ts';
import { openStorage } from '../../../lib/storage/storage.ts';
import { giveWayToRigs } from '../../../lib/work/priority.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import { totalling } from '../facet.ts';
import { LooseLab } from '../labs/loose-lab.ts';
import { growingIn, quartersOf, weigh } from '../labs/weighing.ts';
import { quietBus } from '../labs/private-lab.ts';
import { until } from '../labs/waits.ts';
import { cpuMsOf } from '../scale.ts';
import type { Habit } from './program.ts';
import { StopTap } from './stop-tap.ts';
import { Student } from './student.ts';
import { type Entry, violationsIn } from './verdict.ts';

export const PLANTED = ['lost-job', 'intruder', 'slow-stop'] as const;

interface Options {
  users: number;
  jobs: number;
  rigs: number;
  stops: number;
  firstSeed: number;
  plant?: (typeof PLANTED)[number];
}

/** Of every fifteen students. The first six have each habit, for a small run. */
const HABITS: Habit[] = ['plays', 'hangs', 'crashes', 'floods', 'cheats', 'meddles', ...Array<Habit>(9).fill('plays')];
const TARGET = { stopP99Ms: 20, addedMs: 10 };
/** As shares of the jobs that have ended. Both fall in the first quarter, so the rest shows each process's own growth. */
const KILL_AT = { planner: 0.08, nats: 0.16 };
/** It leaves room for the pictures of the jobs under way. */
const FILLER = { pictures: 220, bytes: 1 << 20 };
const PATIENCE_MS = 240_000;
const POLL_MS = 1000;

export async function benchClassroom(options: Options) {
  const classroom = new Classroom(await LooseLab.open(), options);
  try {
    return await classroom.run();
  } finally {
    await classroom.close();
  }
}

class Classroom {
  private readonly taps = new Map<string, StopTap>();
  private readonly cleanUps: (() => unknown)[] = [];
  private students: Student[] = [];
  private readonly queued: Ticket[] = [];
  private readonly violations: string[] = [];
  private readonly stopMs: number[] = [];
  private readonly underWay = new Set<Promise<unknown>>();
  /** One for each job that has ended. */
  private readonly weights: Record<string, number>[] = [];
  private stopsBegun = 0;
  private meddlings = 0;
  private ended = 0;
  private isBroken = false;

  constructor(
    private readonly lab: LooseLab,
    private readonly options: Options,
  ) {}

  async run() {
    const { lab, options, queued } = this;
    const began = performance.now();
    await this.setUp();
    await this.disturbJobs();
    const half = Math.ceil(options.jobs / 2);
    await this.queueJobs(range(half));

    await this.untilEnded(KILL_AT.planner * options.jobs);
    // The rest are queued while the planner dies, by students who cannot know which of their requests got through.
    await Promise.all([this.queueJobs(range(options.jobs - half, half)), sleep(300).then(() => this.kill('planner'))]);
    await this.untilEnded(KILL_AT.nats * options.jobs);
    await this.kill('nats');
    await this.untilEnded(options.jobs / 2);
    const forecast = { at: Date.now(), waiting: (await this.queues()).flatMap(({ waiting }) => waiting) };
    await this.untilEnded(options.jobs);
    await Promise.all(this.underWay);

    const { bus } = lab.operator;
    const storage = await openStorage(bus.nats);
    const tickets = (await Promise.all(queued.map(({ job }) => loadTicket(storage, job)))).filter((each) => !!each);
    const journal: Entry[] = [];
    for await (const entry of readJournal(bus, {})) journal.push(entry);
    const violations = [...this.violations, ...violationsIn({ queued, tickets, journal, students: this.students })];
    for (const violation of violations) console.error(violation);

    const addedMs = journal.flatMap(({ event }) => (event.type === 'program-chose' ? event.ms! : []));
    const waitErrors = forecast.waiting.flatMap(({ job, waitMs }) => {
      const startedAt = tickets.find((ticket) => ticket.job === job)?.startedAt;
      return startedAt ? Math.abs(waitMs! / Math.max(1000, Date.parse(startedAt) - forecast.at) - 1) : [];
    });
    const total = totalling(tickets);
    const memoryMb = quartersOf(this.weights);
    const figures = {
      users: options.users,
      jobs: options.jobs,
      finished: total(({ state }) => state === 'ended'),
      won: total(({ outcome }) => outcome === 'won'),
      endedByLimit: total(({ error }) => error?.code === 'time-limit'),
      violations: violations.length,
      meddlings: this.meddlings,
      stops: this.stopMs.length,
      stopMedianMs: rounded(median(this.stopMs), 1),
      stopP99Ms: rounded(quantile(this.stopMs, 0.99), 1),
      addedMs: rounded(median(addedMs), 1),
      addedP99Ms: rounded(quantile(addedMs, 0.99), 1),
      waitError: rounded(median(waitErrors), 2),
      memoryMb,
      growing: growingIn(memoryMb),
      coreSecondsPerJob: rounded(totalling(lab.members)(cpuMsOf) / 1000 / options.jobs, 1),
      minutes: rounded((performance.now() - began) / 60_000, 1),
    };
    const isSafe = figures.finished === options.jobs && violations.length === 0;
    const isQuick = figures.stopP99Ms < TARGET.stopP99Ms && figures.addedMs < TARGET.addedMs;
    return { ...figures, passed: isSafe && isQuick && figures.growing.length === 0 };
  }

  async close(): Promise<void> {
    await Promise.all(this.students.map((student) => student.leave()));
    await this.lab.close();
    for (const cleanUp of this.cleanUps) await cleanUp();
  }

  private async setUp(): Promise<void> {
    const { lab, options } = this;
    const addRig = async (rig: string) => {
      const devices = await lab.addSimulator(rig, ['--sim-speed=100']);
      const tap = new StopTap(options.plant === 'slow-stop' ? 1.5 * TARGET.stopP99Ms : 0);
      const { port, close } = await tap.plugInto(devices.gcodePort);
      this.cleanUps.push(close);
      this.taps.set(rig, tap);
      await lab.addBridge(rig, { ...devices, gcodePort: port });
    };
    const [consoleUrl] = await Promise.all([
      lab.addGateway(),
      lab.add('planner', ['--queue-patience-s=1']),
      lab.add('solver', ['--ponder-ms=0']),
      lab.add('vision'),
      ...range(options.rigs, 1).map((number) => addRig(`sim-${number}`)),
    ]);
    await lab.untilReady();
    // A real machine and its camera cost the lab's computer nothing.
    for (const { name, child } of lab.members) if (name === 'simulator') giveWayToRigs(child.pid);

    const habits = range(options.users).map((at) => HABITS[at % HABITS.length]!);
    const roleOf = (habit: Habit) => (habit === 'meddles' && options.plant === 'intruder' ? 'teacher' : 'student');
    const list = habits.map((habit, at) => `student${at + 1}, ${roleOf(habit)}`).join('\n');
    const { accounts } = await lab.operator.bus.call(addAccounts, {}, { list });
    this.students = accounts.map(({ name, token }, at) => new Student(name, habits[at]!, token!, consoleUrl));
    for (const student of this.students) student.startProgram();
    await until(PATIENCE_MS, 'the programs to join', () => this.students.every(({ hasJoined }) => hasJoined));
  }

  /** Each student sends theirs one after another, to one rig after another. */
  private async queueJobs(numbers: number[]): Promise<void> {
    const { students, options } = this;
    const rigs = [...this.taps.keys()].sort();
    await Promise.all(
      students.map(async (student, seat) => {
        for (const number of numbers.filter((each) => each % students.length === seat)) {
          const rig = rigs[(seat + Math.floor(number / students.length / 2)) % rigs.length]!;
          this.queued.push(await student.queue(rig, `job-${number + 1}`, options.firstSeed + number));
        }
      }),
    );
  }

  /** Some students try to steer the games of others, and one presses Stop. */
  private async disturbJobs(): Promise<void> {
    const { lab, students, options } = this;
    const { bus } = lab.operator;
    const { name, token } = students[0]!;
    const stopper = await quietBus(lab.natsUrl.replace('//', `//${name}:${token}@`));
    this.cleanUps.push(() => stopper.close());
    const meddlers = students.filter(({ habit }) => habit === 'meddles');
    bus.subscribe(collided, {}, ({ what }, { rig }) => this.violations.push(`The head of ${rig} hit the ${what}.`));
    bus.subscribe(jobJournal, {}, (event, { rig = '', job = '' }) => {
      const victim = event.type === 'queued' && students.find((each) => each.name === event.owner);
      // A hanging job lasts long enough that the rig cannot have passed to the meddler's own by then.
      if (victim && victim.habit === 'hangs')
        for (const meddler of meddlers) this.meanwhile(this.meddle(meddler, rig, job));
      const isStopDue = this.stopsBegun < (options.stops * (this.ended + 1)) / (0.9 * options.jobs);
      if (
        (event as Entry['event']).type !== 'program-chose' ||
        this.isBroken ||
        !isStopDue ||
        this.stopsBegun >= options.stops
      )
        return;
      this.stopsBegun++;
      this.meanwhile(this.stop(stopper, rig));
    });
  }

  private async meddle(meddler: Student, rig: string, job: string): Promise<void> {
    this.meddlings++;
    for (const steered of await meddler.meddleWith({ rig, job }))
      this.violations.push(`${meddler.name} steered ${steered}.`);
  }

  /** A student stops the rig, and the teacher resets it and resumes the job. */
  private async stop(stopper: Bus, rig: string): Promise<void> {
    const [{ operator }, tap] = [this.lab, this.taps.get(rig)!];
    this.stopMs.push(await tap.timeStop(() => stopper.call(stopRig, { rig }, {}), AbortSignal.timeout(60_000)));
    const { moves } = tap;
    await until(
      PATIENCE_MS,
      `the job on ${rig} to pause`,
      async () => (await operator.latestJob(rig))?.state === 'paused',
    );
    if (tap.moves > moves) this.violations.push(`${rig} was sent a move after its stop.`);
    await operator.reset(rig);
    await until(PATIENCE_MS, `the job on ${rig} to resume`, () => operator.resume(rig));
  }

  private meanwhile(work: Promise<void>): void {
    const noted: Promise<unknown> = work
      .catch((error: unknown) => this.violations.push(messageOf(error)))
      .finally(() => this.underWay.delete(noted));
    this.underWay.add(noted);
  }

  private async kill(name: 'planner' | 'nats'): Promise<void> {
    const { lab } = this;
    this.isBroken = true;
    await Promise.all(this.underWay);
    const [doomed] = this.options.plant === 'lost-job' ? (await this.queues())[0]!.waiting.slice(-1) : [];
    await lab.member(name).end(0);
    console.error(`Killed the ${name}.`);
    if (doomed && name === 'planner') await (await openStorage(lab.operator.bus.nats)).tickets.delete(doomed.job);
    await lab.member(name).start();
    await lab.untilReady();
    if (name === 'nats') await this.fillPictureCache();
    this.isBroken = false;
  }

  /** The broker keeps recent pictures up to a bound, which a busy lab reaches. Until then it would seem to leak. */
  private async fillPictureCache(): Promise<void> {
    const storage = await openStorage(this.lab.operator.bus.nats);
    const filler = Buffer.alloc(FILLER.bytes);
    for (let stored = 0; stored < FILLER.pictures; stored++) await storeFrame(storage, filler);
  }

  private queues(most?: number) {
    const list = (rig: string) =>
      until(PATIENCE_MS, `the queue of ${rig}`, () => this.lab.operator.queue.list(rig, most));
    return Promise.all([...this.taps.keys()].map(list));
  }

  /** Until so many have left the queues. It gives up if none does for long; the verdict then names those that are left. */
  private async untilEnded(count: number): Promise<void> {
    const { lab, weights } = this;
    for (let lastAt = performance.now(); performance.now() - lastAt < PATIENCE_MS; await sleep(POLL_MS)) {
      const open = totalling(await this.queues(0))(({ length, running }) => length + Number(!!running));
      const ended = this.queued.length - open;
      if (ended > this.ended) {
        lastAt = performance.now();
        const weight = weigh(lab.members);
        while (weights.length < ended) weights.push(weight);
        console.error(`${ended} jobs have ended: ${JSON.stringify(weight)}`);
        this.ended = ended;
      }
      if (this.ended >= count && (open === 0 || count < this.options.jobs)) return;
    }
  }
}

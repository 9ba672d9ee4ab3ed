import type { Job, JobEvent } from '../../contracts/jobs/job.ts';
import { Failure, isFailure, messageOf } from '../../contracts/messages/failure.ts';
import type { Point } from '../../contracts/messages/geometry.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import type { Step } from '../../contracts/rig/motion.ts';
import { readPuzzle } from '../../games/puzzles/reading.ts';
import type { Decision, Hints, Puzzle, Scene } from '../../games/puzzles/schemas/scene.ts';
import { solvePuzzle } from '../../games/puzzles/subjects.ts';
import type { Head } from '../head/head.ts';
import type { Odometer } from '../head/odometer.ts';
import { place } from '../head/positioning.ts';
import { getReady, openHead, park, viewpointOf } from '../head/routines.ts';
import { keepFrame } from '../storage/frames.ts';
import { sleep } from '../work/waiting.ts';
import { Eye } from './eye.ts';
import type { Inbox } from './inbox.ts';
import { Lookout } from './lookout.ts';
import { Requests } from './requests.ts';
import type { Run } from './run.ts';

export const LOOK_ATTEMPTS = 3;
/** Long enough for the flash with which a puzzle app greets a solution. */
const LOOK_AGAIN_MS = 400;
/** Of key frames and requests together. A move or a lift that goes badly takes some tens. */
const MOST_KEPT_WITHOUT_PROGRESS = 120;

export interface View {
  frame: Frame;
  scene: Scene;
  /** Where the carriage stood; absent on a manual rig. */
  viewpoint?: Point;
}

export interface Journal {
  /** What its entries add up to. */
  job: Job;
  append(event: JobEvent): Promise<void>;
}

/** A hand or a flash in the picture, which the next picture may not have. */
export const mayPass = (error: unknown): boolean =>
  isFailure(error, 'no-grid', 'unknown-game', 'unsure', 'table-changed', 'camera-fault', 'no-marker');

/** The eye, head and hand that a game is played with. What they see and decide goes into the journal. */
export class Robot {
  /** The latest key frame, for as long as no entry names it: it shows a person why the job could not go on. */
  unread?: Frame;
  readonly requests: Requests = new Requests(this);
  readonly lookout: Lookout = new Lookout(this);
  private ready?: Promise<void>;
  private keptWithoutProgress = 0;
  private leastLeft = Infinity;

  private constructor(
    readonly run: Run,
    private readonly journal: Journal,
    readonly inbox: Inbox,
    readonly eye: Eye,
    /** Absent on a manual rig, where a person makes the moves. */
    readonly head: Head | undefined,
  ) {
    if (!head) return;
    head.guard = this.lookout;
    eye.captureClear = () => this.lookout.untilClear();
  }

  /** Nothing moves. */
  static async open(run: Run, odometer: Odometer, journal: Journal, inbox: Inbox): Promise<Robot> {
    return new Robot(run, journal, inbox, new Eye(run), await openHead(run, odometer, journal.job.game));
  }

  get job(): Job {
    return this.journal.job;
  }

  async record(event: JobEvent): Promise<void> {
    if (event.type === 'asked') this.countKept();
    await this.journal.append(event);
    if ('frame' in event) this.unread = undefined;
  }

  noteProgress(): void {
    this.keptWithoutProgress = 0;
  }

  /** Only a new low is progress, so that a reading that flickers does not pass for it. */
  noteLeft(count: number): void {
    if (count < this.leastLeft) this.noteProgress();
    this.leastLeft = Math.min(this.leastLeft, count);
  }

  /** Homes the rig if it has to be; once in a run. */
  async getReady(): Promise<void> {
    if (this.head) await (this.ready ??= getReady(this.head, this.eye));
  }

  /** Parks the head clear of the view, and reads the table. */
  async look(hints: Hints): Promise<View> {
    await this.getReady();
    if (this.head) await park(this.head);
    const view = await this.lookUntilRead((frame) => this.read(frame, hints));
    this.lookout.trust(view.frame, view.scene.corners);
    await this.record({ type: 'seen', frame: view.frame, scene: view.scene });
    return view;
  }

  /** Each picture is kept, even if it cannot be read: it shows a person why. */
  async lookUntilRead<T>(read: (frame: Frame) => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        const frame = await this.eye.captureClear();
        this.lookout.isDisturbed = false;
        await this.keep(frame);
        return await read(frame);
      } catch (error) {
        if (!mayPass(error) || attempt === LOOK_ATTEMPTS) throw error;
        this.run.log.debug(`Looking again: ${messageOf(error)}`, { ...this.run.address });
        await this.wait(LOOK_AGAIN_MS);
      }
    }
  }

  /** Keeps a picture with the job, even if it turns out that it cannot be read. */
  async keep(frame: Frame): Promise<void> {
    this.countKept();
    await keepFrame(this.run.storage, frame);
    this.unread = frame;
  }

  /** One reading that leaves no trace, for watching the table. */
  async glance(hints: Hints): Promise<View> {
    return this.read(await this.eye.capture(), hints);
  }

  /** Makes a glance part of the job. */
  async remember({ frame, scene }: View): Promise<void> {
    await this.keep(frame);
    await this.record({ type: 'seen', frame, scene });
  }

  async think(puzzle: Puzzle): Promise<Decision> {
    const { decision } = await this.run.bus.call(solvePuzzle, this.run.address, { puzzle }, this.run);
    await this.record({ type: 'decided', decision });
    this.noteLeft(decision.gestures.length);
    return decision;
  }

  async tap(target: Point, times: number, purpose: string, then: Step[]): Promise<void> {
    // A motion may travel only once, so a drag follows in one of its own.
    const isDrag = then.some(({ type }) => type === 'slide');
    await place(this.head!, this.eye, { target, purpose, then: isDrag ? [] : then });
    if (isDrag) await this.head!.move(purpose, then);
    await this.record({ type: 'acted', gestures: times });
  }

  wait(ms: number): Promise<void> {
    return sleep(ms, this.run.signal);
  }

  /** Nothing of a job is ever dropped, so one that gets nowhere must not fill the disk. */
  private countKept(): void {
    if (++this.keptWithoutProgress <= MOST_KEPT_WITHOUT_PROGRESS) return;
    throw new Failure(
      'no-progress',
      'What the camera sees keeps changing, but the game gets no further; check that its table lies in view, steadily lit, and resume.',
    );
  }

  private async read(frame: Frame, hints: Hints): Promise<View> {
    const viewpoint = this.head && (await viewpointOf(this.head, this.eye, frame));
    return { frame, viewpoint, scene: await readPuzzle(this.run, frame, hints) };
  }
}

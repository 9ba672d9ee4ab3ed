import { isDeepStrictEqual } from 'node:util';
import type { Entry } from '../../contracts/games/definition.ts';
import { checkedEntry, frameIn, type Job, type JobEvent, type Request } from '../../contracts/jobs/job.ts';
import { Failure } from '../../contracts/messages/failure.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import { keepFrame } from '../storage/frames.ts';
import type { Storage } from '../storage/storage.ts';
import type { Play } from './play.ts';

/** Of key frames and requests together. A move or a lift that goes badly takes some tens. */
const MOST_KEPT_WITHOUT_PROGRESS = 120;

export interface Journal {
  /** What its entries add up to. */
  job: Job;
  append(event: JobEvent): Promise<void>;
}

/** Whether the job asks this already. The place alone makes no difference, for it wavers from picture to picture. */
export const isAsked = ({ request }: Job, other: Request): boolean =>
  !!request && isDeepStrictEqual({ ...request, at: undefined }, { ...other, at: undefined });

export const waitsForClearView = (job: Job | undefined): boolean => job?.request?.need === 'clear-view';

/** Writes a running job's entries, requests and key frames. */
export class Logbook {
  /** The latest key frame, for as long as no entry names it: it shows a person why the job could not go on. */
  unread?: Frame;
  private latestKept?: string;
  /** What was asked before the view had to be cleared. */
  private displaced?: Request;
  private keptWithoutProgress = 0;
  private leastLeft = Infinity;

  constructor(
    private readonly storage: Storage,
    private readonly journal: Journal,
    private readonly leftAfter: NonNullable<Play['leftAfter']> = (entry) => (frameIn(entry) ? undefined : 'less'),
  ) {}

  get job(): Job {
    return this.journal.job;
  }

  async record(entry: Entry): Promise<void> {
    const checked = checkedEntry(this.job.game, entry);
    const frame = frameIn(checked);
    if (frame) await this.keep(frame);
    await this.journal.append(checked as JobEvent);
    if (frame) this.unread = undefined;

    // Only a new low is progress, so that a reading that flickers does not pass for it.
    const left = entry.type === 'acted' ? undefined : this.leftAfter(checked);
    if (left === 'less' || (left ?? Infinity) < this.leastLeft) this.keptWithoutProgress = 0;
    if (typeof left === 'number') this.leastLeft = Math.min(this.leastLeft, left);
  }

  async keep(frame: Frame): Promise<void> {
    if (frame.id === this.latestKept) return;
    this.countKept();
    await keepFrame(this.storage, frame);
    this.latestKept = frame.id;
    this.unread = frame;
  }

  /** A request is journalled once, however many pictures repeat it. Without one, takes back the one that stands. */
  async ask(request?: Request): Promise<void> {
    if (request && !isAsked(this.job, request)) await this.askAnew(request);
    if (!request && this.job.request) await this.journal.append({ type: 'running' });
  }

  async askAnew(request: Request): Promise<void> {
    this.countKept();
    await this.journal.append({ type: 'asked', ...request });
  }

  async askToClear(request: Request): Promise<void> {
    if (!waitsForClearView(this.job)) this.displaced = this.job.request;
    await this.ask({ ...request, need: 'clear-view' });
  }

  async noteClearView(): Promise<void> {
    if (waitsForClearView(this.job)) await this.ask(this.displaced);
  }

  /** Nothing of a job is ever dropped, so one that gets nowhere must not fill the disk. */
  private countKept(): void {
    if (++this.keptWithoutProgress <= MOST_KEPT_WITHOUT_PROGRESS) return;
    throw new Failure(
      'no-progress',
      'What the camera sees keeps changing, but the game gets no further; check that its table lies in view, steadily lit, and resume.',
    );
  }
}

import { isFailure } from '../../../contracts/messages/failure.ts';
import type { Frame } from '../../../contracts/pictures/frame.ts';
import { captureFrame, compareFrames } from '../../../contracts/subjects/index.ts';
import type { Play } from '../../../lib/table/play.ts';
import type { Caller } from '../../../lib/table/table.ts';

/** Whoever has laid the table must have stepped back: the machine will start with nobody's word. */
const STILL_MS = 4000;
const UNREADABLE = [
  'no-grid',
  'unknown-game',
  'occluded',
  'unsure',
  'unsupported',
  'no-solution',
  'several-solutions',
] as const;

/** Watches a real table for the job whose turn it is. */
export class TableWatch {
  private still?: { frame: Frame; since: number };

  constructor(
    private readonly call: Caller,
    private readonly play: Play,
    private readonly others: Play[],
    private readonly request: Parameters<NonNullable<Play['isLaidFor']>>[0],
  ) {}

  /** Takes one picture. A table that cannot be read is not ready. */
  async seesReady(): Promise<boolean> {
    const { call, play, still } = this;
    if (!play.isLaidFor) return false;
    this.still = undefined;
    const { frame } = await call(captureFrame, {});
    const isStill = still && (await call(compareFrames, { frame, previous: still.frame })).isStill;
    const hasSettled = isStill && performance.now() - still.since >= STILL_MS;
    this.still = isStill && !hasSettled ? still : { frame, since: performance.now() };
    if (!hasSettled) return false;
    const isLaid = await play.isLaidFor(this.request, frame, call).catch((error: unknown) => {
      if (!isFailure(error, ...UNREADABLE)) throw error;
    });
    if (!isLaid) return false;
    for (const other of this.others) if (await other.recognise?.(frame, call)) return false;
    return true;
  }
}

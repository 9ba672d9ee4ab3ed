import { problemOf } from '../../contracts/messages/failure.ts';
import type { RigStatus } from '../../contracts/rig/rig.ts';
import type { Stoppable } from './serve-stop.ts';

/** A stop by itself, for a rig whose motions the bridge does not run: a manual one, or one in maintenance. */
export class Latch implements Stoppable {
  private pendingStop: RigStatus['pendingStop'];
  private halting?: Promise<void>;

  constructor(
    private readonly rig: string,
    private stoppedBecause: string | undefined,
    private readonly onChange: (status: RigStatus) => void,
    /** Resolves at rest. Absent where there is no machine. */
    private readonly halt?: (reason: string) => Promise<void>,
  ) {}

  status(): RigStatus {
    const { rig, pendingStop, stoppedBecause } = this;
    if (pendingStop) return { rig, state: 'moving', pendingStop };
    return { rig, state: stoppedBecause === undefined ? 'idle' : 'stopped', detail: stoppedBecause };
  }

  stop(reason: string): void {
    this.stoppedBecause = reason;
    this.pendingStop = this.halt && { reason };
    this.halting = this.halt?.(reason).then(
      () => void (this.pendingStop = undefined),
      (error: unknown) => void (this.pendingStop &&= { reason, error: problemOf(error) }),
    );
    this.onChange(this.status());
  }

  async untilStopIsJudged(): Promise<void> {
    await this.halting;
  }

  settled(): Promise<void> {
    return this.untilStopIsJudged();
  }

  reset(): void {
    this.stoppedBecause = this.pendingStop = undefined;
    this.onChange(this.status());
  }
}

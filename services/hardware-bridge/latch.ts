import type { RigStatus } from '../../contracts/rig.ts';
import type { Stoppable } from './serve-stop.ts';

/** A stop by itself, for a rig whose motions the bridge does not run: a manual one, or one in maintenance. */
export class Latch implements Stoppable {
  constructor(
    private readonly rig: string,
    private stoppedBecause: string | undefined,
    private readonly onChange: (status: RigStatus) => void,
  ) {}

  status(): RigStatus {
    return {
      rig: this.rig,
      state: this.stoppedBecause === undefined ? 'idle' : 'stopped',
      detail: this.stoppedBecause,
    };
  }

  stop(reason: string): void {
    this.stoppedBecause = reason;
    this.onChange(this.status());
  }

  settled(): Promise<void> {
    return Promise.resolve();
  }

  reset(): void {
    this.stoppedBecause = undefined;
    this.onChange(this.status());
  }
}

import type { PinAction } from '../../../contracts/rig/devices.ts';

/** Pulses on one pin. Each is timed from its own start, since a servo reads its width. */
export class Pwm {
  dueAt = Infinity;
  private isHigh = false;
  private highMs = 0;
  private lowMs = 0;

  constructor(private readonly write: (levels: readonly boolean[]) => void) {}

  set({ duty, hertz }: Omit<PinAction, 'pin'>, now: number): void {
    this.highMs = (1000 * duty) / hertz;
    this.lowMs = 1000 / hertz - this.highMs;
    if (duty === 0 || duty === 1) {
      this.write([(this.isHigh = duty === 1)]);
      this.dueAt = Infinity;
    } else if (this.dueAt === Infinity) {
      this.dueAt = now;
    }
  }

  tick(now: number): void {
    if (now < this.dueAt) return;
    this.write([(this.isHigh = !this.isHigh)]);
    this.dueAt = now + (this.isHigh ? this.highMs : this.lowMs);
  }
}

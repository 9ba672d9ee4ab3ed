const POLL_MS = 10;
/** Contacts bounce for some milliseconds, and motor leads induce spikes. */
const STEADY_POLLS = 4;

/** A button to ground. One that is already down at the start has not been pressed. */
export class Button {
  dueAt = 0;
  private isDown: boolean;
  private changedPolls = 0;

  constructor(
    private readonly isHigh: () => boolean,
    private readonly onPress: () => void,
  ) {
    this.isDown = !isHigh();
  }

  tick(now: number): void {
    if (now < this.dueAt) return;
    this.dueAt = now + POLL_MS;
    this.changedPolls = this.isHigh() === this.isDown ? this.changedPolls + 1 : 0;
    if (this.changedPolls < STEADY_POLLS) return;
    this.changedPolls = 0;
    this.isDown = !this.isDown;
    if (this.isDown) this.onPress();
  }
}

import { Failure } from '../../../contracts/failure.ts';
import type { Frame } from '../../../contracts/scene.ts';
import { compareFrames } from '../../../contracts/subjects.ts';
import type { Comparison } from '../../../contracts/surroundings.ts';
import type { Robot } from '../robot.ts';
import type { RobotSight } from './robot-lifter.ts';

const GLANCE_MS = 400;
/** A hand that passes through is waited for; one that stays pauses the job. */
const MOST_GLANCES = 15;

/** Keeps the machine still while a hand is in view. A hand is told by comparing a picture with the last look's. */
export class HandWatch {
  private clear?: Comparison['clear'];

  constructor(private readonly robot: Robot) {}

  /** Before the first look there is no picture that is known to show no hand, so only stillness can tell. */
  async clearFrame(): Promise<Frame> {
    const { robot, clear } = this;
    let previous = clear ? undefined : await robot.eye.capture();
    for (let glances = 0; glances < MOST_GLANCES; glances++) {
      if (previous || glances > 0) await robot.wait(GLANCE_MS);
      const frame = await robot.eye.capture();
      const { hand, isStill = true } = await this.compare({ frame, previous, clear });
      if (!hand && isStill) return frame;
      previous &&= frame;
    }
    throw new Failure('unsure', "A hand stays in the camera's view, or something keeps moving; clear it, and resume.");
  }

  /** A reading takes a second or so. If a hand has come by then, it may touch the pile, which is read again. */
  async unhindered(look: (capture: () => Promise<Frame>) => Promise<RobotSight>): Promise<RobotSight> {
    for (;;) {
      const sight = await look(() => this.clearFrame());
      this.clear = { frame: sight.frame, pxPerMm: sight.perspective.pxPerMm, harmless: [] };
      const { hand } = await this.compare({ frame: await this.robot.eye.capture(), clear: this.clear });
      if (!hand) return sight;
    }
  }

  private compare(comparison: Comparison) {
    const { run } = this.robot;
    return run.bus.call(compareFrames, run.address, comparison, run);
  }
}

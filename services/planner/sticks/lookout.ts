import { messageOf } from '../../../contracts/failure.ts';
import type { Frame, PictureSize } from '../../../contracts/scene.ts';
import { surveySticks } from '../../../contracts/subjects.ts';
import { Perspective } from '../perspective.ts';
import { mayPass, type Robot } from '../robot.ts';
import { viewpointOf } from '../routines.ts';
import type { Sight } from './clear-pile.ts';

const LOOK_ATTEMPTS = 3;
const LOOK_AGAIN_MS = 400;

type Survey = Sight & { perspective?: Perspective };

/** Reads the mat, or the whole picture on a rig that does not know where that is. */
export class Lookout {
  private picture?: PictureSize;

  constructor(private readonly robot: Robot) {}

  /** The picture is kept, even if it cannot be read: it shows a person why. */
  async look(capture = () => this.robot.eye.capture()): Promise<Survey> {
    const { robot } = this;
    for (let attempt = 1; ; attempt++) {
      try {
        const frame = await capture();
        await robot.keep(frame);
        return await this.survey(frame);
      } catch (error) {
        if (!mayPass(error) || attempt === LOOK_ATTEMPTS) throw error;
        robot.run.log.debug(`Looking again: ${messageOf(error)}`, { ...robot.run.address });
        await robot.wait(LOOK_AGAIN_MS);
      }
    }
  }

  async survey(frame: Frame): Promise<Survey> {
    const { run, head } = this.robot;
    const mat = head?.geometry.sticks?.mat;
    const perspective = mat && (await this.perspectiveOf(frame));
    const area = mat && perspective?.cornersOf(mat, 0);
    const { pile } = await run.bus.call(surveySticks, run.address, { frame, area }, run);
    return { frame, area, pile, perspective };
  }

  private async perspectiveOf(frame: Frame): Promise<Perspective | undefined> {
    const { head, eye } = this.robot;
    const model = head?.geometry.cameraModel;
    if (!model) return undefined;
    this.picture ??= (await eye.sight(frame)).picture;
    return new Perspective(model, this.picture, await viewpointOf(head, eye, frame));
  }
}

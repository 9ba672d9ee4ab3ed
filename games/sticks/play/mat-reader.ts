import type { Frame, PictureSize } from '../../../contracts/pictures/frame.ts';
import { Perspective } from '../../../lib/camera-model/perspective.ts';
import { viewpointOf } from '../../../lib/head/routines.ts';
import type { Robot } from '../../../lib/table/robot.ts';
import { surveySticks } from '../subjects.ts';
import type { Sight } from './clear-pile.ts';

type Survey = Sight & { perspective?: Perspective };

/** Reads the mat, or the whole picture on a rig that does not know where that is. */
export class MatReader {
  private picture?: PictureSize;

  constructor(private readonly robot: Robot) {}

  look(): Promise<Survey> {
    return this.robot.lookUntilRead((frame) => this.survey(frame));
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

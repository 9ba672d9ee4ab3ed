import { isFailure } from '../../contracts/messages/failure.ts';
import type { Frame, PictureSize } from '../../contracts/pictures/frame.ts';
import type { CameraModel, Sighting } from '../../contracts/rig/camera-model.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import { captureFrame, findMarkers } from '../../contracts/subjects/index.ts';
import { type Fix, locate, refuseIfMoved } from '../camera-model/locate.ts';
import { callerOf, type Run } from './run.ts';

/** A rig's camera. */
export class Eye {
  /** During a job on a machine, it waits for a picture with no hand in it. */
  captureClear = (): Promise<Frame> => this.capture();
  private size?: PictureSize;

  constructor(private readonly run: Run) {}

  /** One picture that comes late or torn is no reason to pause a job. */
  async capture(): Promise<Frame> {
    const take = async () => (await callerOf(this.run)(captureFrame, {})).frame;
    return take().catch((error: unknown) => {
      if (!isFailure(error, 'camera-fault')) throw error;
      return take();
    });
  }

  async sight(frame?: Frame): Promise<Sighting> {
    const sighting = await callerOf(this.run)(findMarkers, { frame: frame ?? (await this.captureClear()) });
    this.size = sighting.picture;
    return sighting;
  }

  /** That of the picture in which markers were last sought, if there is one. */
  async sizeOf(frame: Frame): Promise<PictureSize> {
    return this.size ?? (await this.sight(frame)).picture;
  }

  /** Fails if the camera has moved, so no picture from a bumped camera ever steers a motion. */
  async fix(model: CameraModel, believed: Partial<Pose>, frame?: Frame): Promise<Fix> {
    const fix = locate(model, await this.sight(frame), believed);
    refuseIfMoved(fix);
    return fix;
  }
}

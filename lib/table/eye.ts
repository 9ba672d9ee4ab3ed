import { isFailure } from '../../contracts/messages/failure.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import type { CameraModel, Sighting } from '../../contracts/rig/camera-model.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import { captureFrame, findMarkers } from '../../contracts/subjects/index.ts';
import { type Fix, locate, refuseIfMoved } from '../camera-model/locate.ts';
import type { Run } from './run.ts';

/** A rig's camera. */
export class Eye {
  /** During a job on a machine, it waits for a picture with no hand in it. */
  captureClear = (): Promise<Frame> => this.capture();

  constructor(private readonly run: Run) {}

  /** One picture that comes late or torn is no reason to pause a job. */
  async capture(): Promise<Frame> {
    const { bus, address, signal } = this.run;
    const take = async () => (await bus.call(captureFrame, address, {}, { signal })).frame;
    return take().catch((error: unknown) => {
      if (!isFailure(error, 'camera-fault')) throw error;
      return take();
    });
  }

  async sight(frame?: Frame): Promise<Sighting> {
    const { bus, address, signal } = this.run;
    return bus.call(findMarkers, address, { frame: frame ?? (await this.captureClear()) }, { signal });
  }

  /** Fails if the camera has moved, so no picture from a bumped camera ever steers a motion. */
  async fix(model: CameraModel, believed: Partial<Pose>, frame?: Frame): Promise<Fix> {
    const fix = locate(model, await this.sight(frame), believed);
    refuseIfMoved(fix);
    return fix;
  }
}

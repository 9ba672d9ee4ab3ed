import { Pointer } from '../../../../lib/console/pictures/picture.tsx';
import type { StepProps } from './step.ts';

/** Lies over the live picture. */
export function Pointing({ session, setUp: { geometry }, sighting: { value } }: StepProps) {
  if (!value || !geometry || !session.rig?.pose) return null;
  const knowsTip = geometry.cameraModel ?? (geometry.calibration && geometry.tool.touchZMm !== undefined);
  return (
    <>
      <Pointer
        picture={value.picture}
        onTap={session.isReady ? (pixel) => void session.act('point', { pixel }) : undefined}
      >
        {null}
      </Pointer>
      <div class="picture-bar">
        <span>Click in the picture, and {knowsTip ? 'the tip' : "the head's red marker"} goes there.</span>
      </div>
    </>
  );
}

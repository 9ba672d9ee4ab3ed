import { Failure } from '../../../contracts/messages/failure.ts';
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { CameraModel } from '../../../contracts/rig/camera-model.ts';
import { beyondTravel, type RigGeometry } from '../../../contracts/rig/rig.ts';
import { endsOf } from '../../../lib/camera-model/perspective.ts';
import { touchHeightOf } from '../../../lib/camera-model/table-mapping.ts';
import type { Stones } from '../schemas/profile.ts';

/** Between a carried stone and those on the board. It must exceed any slip of Z that can go unnoticed. */
const CLEARANCE_MM = 3;

/** How far the cup is pressed in at the height that was taught. */
const PRESSED_MM = 1;

/** What a machine needs to play with stones, and the heights that follow from it. */
export interface StoneRig extends Stones {
  model: CameraModel;
  boardZMm: number;
  /** Where a stone is widest, so where the camera sees its outline. */
  rimZMm: number;
  touchZMm: number;
  /** From the touch height to the carrying height. */
  liftMm: number;
  carryZMm: number;
  parkZMm: number;
}

export const supplyOf = ({ tray, feed }: StoneRig): Point[] => (tray ? endsOf(tray) : [[feed!.xMm, feed!.yMm]]);

/** Refuses, before anything moves, a rig that lacks something. */
export function stoneRigOf(geometry: RigGeometry & { stones?: Stones }): StoneRig {
  const { stones, cameraModel: model, tool, look, travel } = geometry;
  if (!stones) {
    throw new Failure('invalid-config', 'The rig\'s profile has no "stones" section; "tablehand board" prints one.');
  }
  const touchZMm = touchHeightOf(geometry);
  if (!model) {
    throw new Failure('not-calibrated', 'Stones are placed by camera, which must be calibrated.').withRemedy(
      'teach',
      'calibrate',
    );
  }
  const liftMm = PRESSED_MM + stones.heightMm + CLEARANCE_MM;
  const carryZMm = Math.max(tool.hoverZMm, touchZMm + liftMm);
  const beyond = beyondTravel({ zMm: carryZMm }, travel);
  if (beyond) throw new Failure('out-of-reach', `A stone cannot be carried above the others: ${beyond}.`);
  const topMm = touchZMm + PRESSED_MM;
  const heights = { boardZMm: topMm - stones.heightMm, rimZMm: topMm - stones.heightMm / 2 };
  return {
    ...stones,
    model,
    ...heights,
    touchZMm,
    liftMm,
    carryZMm,
    parkZMm: Math.max(look.zMm, tool.hoverZMm, topMm + CLEARANCE_MM),
  };
}

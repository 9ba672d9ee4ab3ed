import { Failure } from '../../../contracts/messages/failure.ts';
import { clamp } from '../../../contracts/messages/geometry.ts';
import { touchHeightOf, withinReach } from '../../../lib/camera-model/table-mapping.ts';
import { Arm } from '../../../lib/head/arm.ts';
import type { Grip } from '../../../lib/table/table.ts';
import type { StickGeometry } from '../schemas/profile.ts';
import { matReader, sightOf, type SticksTable } from './mat-reader.ts';
import { planFor } from './programs.ts';
import type { Picker } from './robot-lifter.ts';

const HALF_TURN = 180;
/** At the touch height. */
const TIPS_ABOVE_MAT_MM = 0.3;

/** Undefined if the rig cannot turn a gripper to every stick, or stop it at any height. */
export function pickerOn(table: SticksTable, rig: StickGeometry): Picker | undefined {
  const { tool, sticks, cameraModel, homing } = rig;
  if (tool.type !== 'gripper' || !tool.wrist || homing.z === 'servo') return undefined;
  const { wrist, jawsMm, hoverZMm } = tool;
  if (Math.abs(wrist.degrees[1] - wrist.degrees[0]) < HALF_TURN) return undefined;
  if (!sticks)
    throw new Failure(
      'invalid-config',
      "The rig's profile does not say where the sticks and their bin are; add `sticks`.",
    );
  if (!cameraModel)
    throw new Failure('not-calibrated', 'Gripping sticks needs a measured camera.').withRemedy('calibrate');
  const floorMm = touchHeightOf(rig);
  const { xMm, yMm, degrees } = sticks.bin;
  const bin: Grip = { at: [xMm, yMm], zMm: hoverZMm, degrees, purpose: 'drop the stick in the bin' };
  // A stop, a crash or a pause can have left a stick in the jaws.
  class Jaws extends Arm {
    override async begin(): Promise<void> {
      await super.begin();
      await this.prepareGrip(bin, false)();
    }
  }
  table.useArm((machine) => new Jaws(machine));

  const reader = matReader(table);
  return {
    async look() {
      const { perspective, ...sight } = sightOf(await table.look(reader));
      return { ...sight, perspective: perspective! };
    },
    plan: (pile) => planFor(table, pile, jawsMm),
    async pick({ stick, ...grasp }) {
      const at = withinReach(grasp.at, rig, `Stick ${stick}`);
      const zMm = clamp(floorMm - TIPS_ABOVE_MAT_MM + grasp.zMm, floorMm, hoverZMm);
      const isDone = await table.carry({ at, zMm, degrees: grasp.degrees, purpose: `lift stick ${stick}` }, bin);
      return isDone ? undefined : 'hindered';
    },
  };
}

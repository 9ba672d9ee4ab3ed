import { Failure } from '../../../contracts/messages/failure.ts';
import { clamp } from '../../../contracts/messages/geometry.ts';
import type { Step } from '../../../contracts/rig/motion.ts';
import type { Wrist } from '../../../contracts/rig/tool.ts';
import { requireReach, touchHeightOf } from '../../../lib/camera-model/table-mapping.ts';
import { type Head, unlessDisturbed } from '../../../lib/head/head.ts';
import { place } from '../../../lib/head/positioning.ts';
import { park } from '../../../lib/head/routines.ts';
import { checkTable } from '../../../lib/table/own-table.ts';
import type { Robot } from '../../../lib/table/robot.ts';
import { planSticks } from '../subjects.ts';
import { MatReader } from './mat-reader.ts';
import type { Picker } from './robot-lifter.ts';

const HALF_TURN = 180;
/** At the touch height. */
const TIPS_ABOVE_MAT_MM = 0.3;

/** A stick is the same from either end, so a wrist that turns half way round can meet any. */
export function wristFor(degrees: number, { degrees: ends }: Pick<Wrist, 'degrees'>): Step {
  const least = Math.min(...ends);
  const beyond = (((degrees - least) % HALF_TURN) + HALF_TURN) % HALF_TURN;
  return { type: 'wrist', degrees: Math.min(least + beyond, Math.max(...ends)) };
}

/** Undefined if the rig cannot turn a gripper to every stick, or stop it at any height. */
export function pickerOn(robot: Robot, head: Head): Picker | undefined {
  const { tool, sticks, cameraModel, homing } = head.geometry;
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
  const floorMm = touchHeightOf(head.geometry);
  const { degrees, ...bin } = sticks.bin;
  const open: Step = { type: 'tool', engaged: false };
  const drop = () =>
    head.move('drop the stick in the bin', [{ type: 'move', ...bin, zMm: hoverZMm }, wristFor(degrees, wrist), open]);

  const reader = new MatReader(robot);
  let hasBegun = false;
  return {
    async look() {
      if (!hasBegun) {
        await checkTable(robot);
        await robot.getReady();
        // A stop, a crash or a pause can have left a stick in the jaws.
        await drop();
        hasBegun = true;
      }
      await park(head);
      const { perspective, ...sight } = await reader.look();
      robot.lookout.trust(sight.frame);
      return { ...sight, perspective: perspective! };
    },

    async plan(pile) {
      return (await robot.run.bus.call(planSticks, robot.run.address, { pile, jaws: jawsMm }, robot.run)).plan;
    },

    async pick(grasp) {
      requireReach(grasp.at, head.geometry, `Stick ${grasp.stick}`);
      const then: Step[] = [
        wristFor(grasp.degrees, wrist),
        { type: 'move', zMm: clamp(floorMm - TIPS_ABOVE_MAT_MM + grasp.zMm, floorMm, hoverZMm) },
        { type: 'tool', engaged: true },
        { type: 'move', zMm: hoverZMm },
      ];
      const errand = { target: grasp.at, purpose: `lift stick ${grasp.stick}`, then };
      return (await unlessDisturbed(place(head, robot.eye, errand))) ? drop() : 'hindered';
    },
  };
}

import { Failure } from '../../../contracts/messages/failure.ts';
import { type Point, rounded } from '../../../contracts/messages/geometry.ts';
import type { Perspective } from '../../../lib/camera-model/perspective.ts';
import { nearestShare, pointOn } from '../rules/segments.ts';
import type { Lift, PilePlan, PileScene, Stick } from '../schemas/scene.ts';
import type { Lifter, Sight } from './clear-pile.ts';
import { topViewOf } from './top-view.ts';

/** A stick that was missed this often may not be there at all, and waits until nothing else is left. */
const MISSES_OF_A_STICK = 3;
const MISSES_IN_A_ROW = 7;
/** A reading that flickers looks like progress. Sticks that come to light delay a new low, too. */
const TRIES_WITHOUT_A_NEW_LOW = 20;

export interface RobotSight extends Sight {
  perspective: Perspective;
}

/** On the table. `degrees` is the way that the stick points, and `zMm` how far above the mat the jaws stop. */
export interface Grasp {
  stick: number;
  at: Point;
  zMm: number;
  degrees: number;
}

/** What a rig with a gripper can do. */
export interface Picker {
  look(): Promise<RobotSight>;
  /** For a pile in the table's millimetres. */
  plan(pile: PileScene): Promise<PilePlan>;
  /** Grips, lifts straight up, and drops what it holds in the bin. A hand may keep it from gripping. */
  pick(grasp: Grasp): Promise<'hindered' | void>;
}

const stickOf = ({ sticks }: PileScene, wanted: number): Stick => sticks.find(({ id }) => id === wanted)!;

export function graspOf({ id, a, b, widthPx }: Stick, { grip, jawHeight }: { grip: Point; jawHeight: number }): Grasp {
  const degrees = rounded((180 / Math.PI) * Math.atan2(b[1] - a[1], b[0] - a[0]), 2);
  return { stick: id, at: grip, zMm: rounded(jawHeight * widthPx, 2), degrees };
}

export function robotLifter(picker: Picker): Lifter<RobotSight> {
  /** The sticks that were reached for since one was last lifted. */
  let tried: number[] = [];
  let sticksBefore = Infinity;
  let low = { sticks: Infinity, triesSince: 0 };
  return {
    by: 'robot',
    look: () => picker.look(),
    async decide(pile, { perspective }) {
      if (pile.sticks.length < sticksBefore || !pile.sticks.some(({ id }) => id === tried.at(-1))) tried = [];
      sticksBefore = pile.sticks.length;
      if (sticksBefore < low.sticks) low = { sticks: sticksBefore, triesSince: 0 };
      if (low.triesSince++ >= TRIES_WITHOUT_A_NEW_LOW) {
        throw new Failure('no-progress', 'The pile does not shrink; check the gripper and its touch height.');
      }
      if (tried.length >= MISSES_IN_A_ROW) {
        throw new Failure(
          'no-progress',
          `The jaws came up empty ${tried.length} times; check the gripper and its touch height, or take stick ${tried[0]} by hand.`,
        );
      }
      const above = topViewOf(pile, perspective);
      const plan = await picker.plan(above);
      const missesOf = ({ stick }: Lift) => tried.filter((id) => id === stick).length;
      const lift = plan.lifts.find((each) => missesOf(each) < MISSES_OF_A_STICK) ?? plan.lifts[0]!;
      // The likeliest cause of a miss is a stick that lies lower than was thought.
      const jawHeight = Math.max(0, lift.jawHeight - missesOf(lift) ** 2);
      const grasp = graspOf(stickOf(above, lift.stick), { ...lift, jawHeight });
      tried.push(lift.stick);

      const inPicture = ({ stick, grip }: Lift) =>
        pointOn(stickOf(pile, stick), nearestShare(stickOf(above, stick), grip)).map((px) => rounded(px, 1)) as Point;
      return {
        plan: { ...plan, lifts: plan.lifts.map((each) => ({ ...each, grip: inPicture(each) })) },
        stick: lift.stick,
        async lift() {
          if ((await picker.pick(grasp)) !== 'hindered') return picker.look();
          tried.pop();
          low.triesSince--;
          return { ...(await picker.look()), wasHindered: true };
        },
      };
    },
  };
}

// The simulator's camera and jaws on a table that is large enough for full-size sticks. The planner's loop, vision and
// the solver are called in one process, as the services call them, with no broker and no G-code in between.
import { isFailure } from '../../../contracts/messages/failure.ts';
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { CameraModel } from '../../../contracts/rig/camera-model.ts';
import { AXES, type Pose } from '../../../contracts/rig/motion.ts';
import { Perspective } from '../../../lib/camera-model/perspective.ts';
import { shoot } from '../../../lib/simulation/camera/shoot.ts';
import { eachAxis, SKEW } from '../../../lib/simulation/mechanics.ts';
import { SimulatorSettings } from '../../../lib/simulation/settings.ts';
import type { Grasp, Picker } from '../play/robot-lifter.ts';
import { surveyPile } from '../see/survey.ts';
import type { Look } from '../simulate/draw.ts';
import { type Command, Gripper } from '../simulate/gripper.ts';
import type { RigidPile } from '../simulate/pile.ts';
import { SMALL_SET, STICK, type StickSet } from '../simulate/sets.ts';
import { middleOf } from '../../../contracts/rig/areas.ts';
import { planPile } from '../think/plan.ts';

export interface Bench {
  set: StickSet;
  camera: SimulatorSettings;
  hoverMm: number;
}

export const BENCHES = {
  full: {
    set: {
      ...STICK,
      mat: { xMm: [-100, 320], yMm: [-100, 320] },
      bin: { xMm: [-90, 310], yMm: [420, 460] },
      jawsMm: { opening: 7.5, thickness: 1, width: 4.5 },
    },
    camera: SimulatorSettings.parse({ simCameraResolution: '1240x1240', simCameraHeightMm: 670 }),
    hoverMm: 50,
  },
  /** That of the simulated lab. */
  small: { set: SMALL_SET, camera: SimulatorSettings.parse({}), hoverMm: 30 },
} satisfies Record<string, Bench>;

const FLOOR_MM = 0.3;
const TRACE_MM = 0.2;
const LOOK_ATTEMPTS = 3;

/** Jaws that go exactly where they are sent. */
export class Arm {
  readonly gripper: Gripper;
  private command: Command;

  constructor(
    readonly pile: RigidPile,
    private readonly bench: Bench,
  ) {
    this.command = { tip: this.above(middleOf(bench.set.bin)), degrees: 0, isClosed: false };
    this.gripper = new Gripper(pile, bench.set, this.command);
  }

  get tip(): Pose {
    return this.command.tip;
  }

  pick({ at, zMm, degrees }: Grasp): void {
    this.travel(this.above(at));
    this.order({ degrees });
    this.travel({ ...this.tip, zMm: Math.max(FLOOR_MM, zMm) });
    this.order({ isClosed: true });
    this.travel(this.above(at));
    this.travel(this.above(middleOf(this.bench.set.bin)));
    this.order({ degrees: 0 });
    this.order({ isClosed: false });
  }

  private above([xMm, yMm]: Point): Pose {
    return { xMm, yMm, zMm: this.bench.hoverMm };
  }

  private order(change: Partial<Command>): void {
    this.gripper.follow((this.command = { ...this.command, ...change }));
  }

  private travel(to: Pose): void {
    const from = this.tip;
    const pieces = Math.ceil(Math.hypot(...AXES.map((axis) => to[axis] - from[axis])) / TRACE_MM);
    for (let piece = 1; piece <= pieces; piece++) {
      this.order({ tip: eachAxis((axis) => from[axis] + ((to[axis] - from[axis]) * piece) / pieces) });
    }
  }
}

/** All that it knows of the pile comes from the camera's pictures. `onPicture` is shown each of them. */
export function pickerOf(
  arm: Arm,
  { set, camera }: Bench,
  model: CameraModel,
  look: Look,
  onPicture?: (jpeg: Buffer) => void,
): Picker {
  const perspective = new Perspective(model, model, [0, 0]);
  const area = perspective.cornersOf(set.mat, 0);
  let frameNumber = 0;
  return {
    async look() {
      for (let attempt = 1; ; attempt++) {
        const table = { set, look, sticks: arm.pile.sticks, inBin: 0 };
        const moment = { game: 'sticks', table, head: arm.tip, faults: { cameraBumpDeg: 0, markerGlare: false } };
        const jpeg = await shoot({ settings: camera, moment });
        onPicture?.(jpeg);
        const frame = { id: String(++frameNumber), takenAt: new Date().toISOString() };
        try {
          return { frame, area, perspective, pile: await surveyPile(jpeg, area) };
        } catch (error) {
          if (!isFailure(error, 'unsure') || attempt === LOOK_ATTEMPTS) throw error;
        }
      }
    },
    plan: (pile) => Promise.resolve(planPile(pile, set.jawsMm)),
    // The camera's model speaks of the machine's axes, which are not quite square.
    pick: ({ at: [x, y], ...grasp }) => Promise.resolve(arm.pick({ ...grasp, at: [x + SKEW * y, y] })),
  };
}

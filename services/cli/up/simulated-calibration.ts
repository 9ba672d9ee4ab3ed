// Calibrates a simulated rig with no lab: the planner's itinerary and fit, over the webcam's pictures of the worn machine.
import { isFailure } from '../../../contracts/messages/failure.ts';
import { type Point, rounded } from '../../../contracts/messages/geometry.ts';
import type { Calibration } from '../../../contracts/rig/calibration.ts';
import type { BedMarker, CameraModel } from '../../../contracts/rig/camera-model.ts';
import type { Stop, Touch } from '../../../contracts/rig/measured.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import type { PlayArea, RigGeometry } from '../../../contracts/rig/rig.ts';
import { fitCameraModel } from '../../../lib/camera-model/fit.ts';
import { leaveMarker, type Walker, walkGrid } from '../../../lib/camera-model/itinerary.ts';
import { Perspective } from '../../../lib/camera-model/perspective.ts';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { Odometer } from '../../../lib/head/odometer.ts';
import { findMarkersIn } from '../../../lib/imaging/markers/find-markers.ts';
import { jogOnto } from '../../../lib/lab/simulated-person.ts';
import { loadMachineProfile } from '../../../lib/machine/profile.ts';
import { TOUCHED_Z_MM } from '../../../lib/simulation/builds.ts';
import { mountedLens, pixelShowing } from '../../../lib/simulation/camera/mounting.ts';
import { BED_MARKER_PLACES } from '../../../lib/simulation/camera/scenery.ts';
import { shoot } from '../../../lib/simulation/camera/shoot.ts';
import { Mechanics, SKEW } from '../../../lib/simulation/mechanics.ts';
import type { SimulatorSettings } from '../../../lib/simulation/settings.ts';

const POINTS_MM = [40, 180].flatMap((y) => [40, 180].map((x): Point => [x, y]));
const UNHURRIED = new AbortController().signal;

const geometryOf = ({ simBed }: SimulatorSettings) => loadMachineProfile({ profile: `simulator-${simBed}-bed` });

/** A machine that takes no time. Only the person who touches the markers sees where its tip really is. */
class Machine implements Walker {
  private readonly mechanics: Mechanics;
  private readonly odometer = new Odometer();
  private readonly random = seededRandom(1);

  constructor(
    private readonly settings: SimulatorSettings,
    readonly geometry: RigGeometry,
  ) {
    const wear = { backlashMm: settings.simBacklashMm, lostStepRate: settings.simLostSteps };
    this.mechanics = new Mechanics(Infinity, () => undefined, wear);
  }

  get pose(): Pose {
    return this.mechanics.motorPosition();
  }

  async home(): Promise<void> {
    for (const axis of ['xMm', 'yMm'] as const) await this.mechanics.seekSwitch(axis, 0, 1, UNHURRIED);
    this.odometer.restart();
  }

  async touch(colour: BedMarker): Promise<Touch> {
    await jogOnto(BED_MARKER_PLACES[colour], this.random, {
      // No picture is taken of the tip on the bed, so it need not come down.
      tip: () => ({ ...this.mechanics.tip(), zMm: 0 }),
      jog: ({ xMm = 0, yMm = 0 }) => this.move({ xMm: this.pose.xMm + xMm, yMm: this.pose.yMm + yMm }),
    });
    return { zMm: 0, stops: await leaveMarker(this) };
  }

  async stopAt(target: Partial<Pose>): Promise<Stop> {
    await this.move(target);
    const moment = { head: this.mechanics.tip(), faults: { cameraBumpDeg: 0, markerGlare: false } };
    // The machine is there to be seen, whatever will drive it.
    const sighting = await findMarkersIn(
      await shoot({ settings: { ...this.settings, simFirmware: 'marlin' }, moment }),
    );
    return { ...sighting, pose: this.pose, moves: this.odometer.moves };
  }

  private async move(target: Partial<Pose>): Promise<void> {
    const from = this.pose;
    const to = { ...from, zMm: this.geometry.homing.liftMm, ...target };
    this.odometer.add([to.xMm - from.xMm, to.yMm - from.yMm]);
    await this.mechanics.travel(to, 1, UNHURRIED);
  }
}

/** Fails as `tablehand calibrate` does, if the camera cannot see the markers. */
export async function measureCamera(settings: SimulatorSettings, playArea?: PlayArea): Promise<CameraModel> {
  const geometry = { ...geometryOf(settings), playArea };
  const machine = new Machine(settings, geometry);
  await machine.home();
  const touches = { blue: await machine.touch('blue'), green: await machine.touch('green') };
  await machine.home();
  const grid = await walkGrid(machine, machine.pose);
  const slidesInY = settings.simBed === 'moving' && settings.simCameraMount === 'frame';
  const { residuals: _, ...model } = await fitCameraModel(grid, { touches }, [false, slidesInY]);
  return model;
}

/** The sections of a profile that describe the camera. One that misses the markers is calibrated by hand. */
export async function measureMounting(
  settings: SimulatorSettings,
): Promise<{ calibration: Calibration; cameraModel?: CameraModel }> {
  const geometry = geometryOf(settings);
  try {
    const cameraModel = await measureCamera(settings);
    return { cameraModel, calibration: fourPointsOf(cameraModel, geometry) };
  } catch (error) {
    if (!isFailure(error, 'no-marker', 'not-calibrated')) throw error;
    return { calibration: fourPointsByHand(settings, geometry) };
  }
}

function fourPointsOf(model: CameraModel, { look: { xMm, yMm } }: RigGeometry): Calibration {
  const { widthPx, heightPx, lens } = model;
  const perspective = new Perspective(model, model, [xMm, yMm]);
  const points = POINTS_MM.map((mm) => ({
    pixel: perspective.pixelOf(mm, TOUCHED_Z_MM).map((px) => rounded(px, 1)) as Point,
    mm,
  }));
  // The points lie about half way to the corners, where the second term counts a quarter.
  return { widthPx, heightPx, distortion: rounded(lens.k1 + lens.k2 / 4, 3), takenAt: { xMm, yMm }, points };
}

/** A person notes the whole pixels at which the tip touches, and knows nothing of the lens. */
function fourPointsByHand(settings: SimulatorSettings, { look }: RigGeometry): Calibration {
  const { widthPx, heightPx } = mountedLens(settings).spec;
  const points = POINTS_MM.map(([x, y]) => ({
    pixel: pixelShowing(settings, [x + SKEW * y, y], look).map(Math.round) as Point,
    mm: [x, y] as Point,
  }));
  return { widthPx, heightPx, distortion: 0, takenAt: { xMm: look.xMm, yMm: look.yMm }, points };
}

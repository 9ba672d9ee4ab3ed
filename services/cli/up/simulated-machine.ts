// The simulator as one of the machines that Tablehand ships a profile for.
import { amended, NOTHING_MEASURED } from '../../../contracts/rig/measured.ts';
import type { MachineProfile } from '../../../contracts/rig/profile.ts';
import { loadProfile } from '../../../lib/machine/profile.ts';
import { PEN_SERVO, TAUGHT_Z_MM } from '../../../lib/simulation/builds.ts';
import type { SimulatorSettings } from '../../../lib/simulation/settings.ts';

type Choice = Pick<SimulatorSettings, 'simMachine' | 'simBed' | 'simFirmware'>;

const profileOf = ({ simMachine }: Choice) =>
  simMachine === 'quick' ? undefined : (loadProfile({ profile: simMachine }) as MachineProfile);

/** The machine settles which bed moves, and the firmware if its profile names one. Only an AxiDraw has an EiBotBoard. */
export function impliedByMachine(choice: Choice): Partial<Choice> {
  const { table, gantry } = profileOf(choice) ?? {};
  if (choice.simFirmware === 'ebb' && choice.simMachine !== 'axidraw')
    return { simMachine: 'axidraw', ...impliedByMachine({ ...choice, simMachine: 'axidraw' }) };
  if (!table) return {};
  return {
    simBed: table.movesIn.includes('y') ? 'moving' : 'still',
    ...((gantry?.driver === 'grbl' || gantry?.driver === 'ebb') && { simFirmware: gantry.driver }),
  };
}

/** The simulator's table and camera, with that machine's speeds, and its stylus as a person would have taught it. */
export function withMachine(simulated: MachineProfile, choice: Choice): MachineProfile {
  const named = profileOf(choice);
  if (!named) return simulated;
  const { travelMmPerS, liftMmPerS, zServo } = named.gantry;
  const gantry = { ...simulated.gantry, travelMmPerS, liftMmPerS, zServo };
  const { tool } = amended(named, { ...NOTHING_MEASURED, touchHeights: { stylus: { screen: TAUGHT_Z_MM } } });
  if (!zServo) return { ...simulated, gantry, tool };
  // An EiBotBoard has no switches, so the camera finds the head.
  const byCamera = named.gantry.driver === 'ebb';
  const measured = Object.values(simulated.forGames ?? {}).find((setup) => setup.cameraModel);
  // The camera was measured against the true heights.
  const { downZMm, upZMm } = PEN_SERVO;
  return {
    ...simulated,
    gantry,
    tool: { ...tool, touchZMm: downZMm, hoverZMm: upZMm },
    travel: { ...simulated.travel, zMm: [downZMm, upZMm] },
    homing: {
      ...simulated.homing,
      ...(byCamera && { xy: 'camera' }),
      z: 'servo',
      liftMm: upZMm,
    },
    look: { ...simulated.look, zMm: upZMm },
    ...(byCamera && { cameraModel: measured?.cameraModel }),
    forGames: undefined,
  };
}

import { pluginOf } from '../../../contracts/games/installed.ts';
import { loadFacet } from '../../../lib/games/facets.ts';
import type { Simulation } from '../../../lib/simulation/facet.ts';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'yaml';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { ServiceName } from '../../../contracts/messages/names.ts';
import type { CameraModel } from '../../../contracts/rig/camera-model.ts';
import type { SerialGantry } from '../../../contracts/rig/devices.ts';
import type { MachineProfile } from '../../../contracts/rig/profile.ts';
import { loadProfile } from '../../../lib/machine/profile.ts';
import { RigName } from '../../../lib/service/settings.ts';
import { BED_MM, HEIGHT_MM } from '../../../lib/simulation/mechanics.ts';
import { SimulatorSettings } from '../../../lib/simulation/settings.ts';
import { defaultDataDirectory } from '../../../lib/system/installation.ts';
import { tell } from '../../../lib/terminal/terminal.ts';
import { rigsFolderIn, SavedRigs } from '../../hardware-bridge/connecting/saved-rigs.ts';
import { impliedByMachine, withMachine } from './simulated-machine.ts';
import type { UpSettings } from './up-settings.ts';

const MEASURED_WITH = [
  'simCameraMount',
  'simCameraHeightMm',
  'simCameraTiltDeg',
  'simCameraRollDeg',
  'simBacklashMm',
  'simLostSteps',
] as const;

/** Points the services at the broker, and the bridge at the simulator. */
export async function completeSettings(asked: UpSettings, leftOut: ServiceName[]) {
  const given = { ...asked, ...impliedByMachine(asked) };
  const withSimulator = !leftOut.includes('simulator');
  const dataDir = given.dataDir ?? defaultDataDirectory();
  const rigsDir = rigsFolderIn(dataDir);
  const hasMachine = given.profile ?? new SavedRigs(rigsDir, RigName.parse(given.rig)).chosen();
  if (!withSimulator && !hasMachine && !leftOut.includes('hardware-bridge')) {
    const remedy = 'run "tablehand connect" first, or name the profile of a real rig with --profile';
    throw new Failure('invalid-config', `Without the simulator the lab needs a machine; ${remedy}.`);
  }
  if (withSimulator && given.profile) refuseRealGantry(given, given.profile);
  const simulatedDevices = withSimulator && {
    gantryAddress: given.gantryAddress ?? `tcp://127.0.0.1:${given.simGcodePort}`,
    cameraUrl: given.cameraUrl ?? `http://127.0.0.1:${given.simCameraPort}/snapshot.jpg`,
  };
  const logDir = given.logDir ?? join(dataDir, 'logs');
  const settings = {
    ...given,
    ...simulatedDevices,
    dataDir,
    logDir,
    rigsDir,
    natsUrl: `nats://127.0.0.1:${given.natsPort}`,
  };
  if (!given.profile && withSimulator && given.simFirmware === 'none')
    return { ...settings, profile: 'manual', rig: given.rig ?? 'sim' };
  const profile = given.profile ?? (await simulatorProfile({ ...settings, rig: 'sim' }, dataDir));
  return { ...settings, profile, rig: loadProfile({ ...settings, profile }).name };
}

/** Real motors would be steered by the simulator's camera, or the simulator calibrated under a real rig's name. */
function refuseRealGantry({ gantryAddress }: UpSettings, profile: string): void {
  const { gantry } = loadProfile({ profile, gantryAddress });
  if (gantry.driver === 'manual' || ('address' in gantry && gantry.address.startsWith('tcp://'))) return;
  throw new Failure('invalid-config', `The profile ${profile} drives a real machine; add --no-simulator.`);
}

/** The shipped profile, or a copy that fits another firmware or another mounting of the camera. */
async function simulatorProfile(settings: SimulatorSettings, dataDir: string): Promise<string> {
  const name = `simulator-${settings.simBed}-bed`;
  const shipped = loadProfile({ profile: name }) as MachineProfile;
  const table = { ...shipped.table, carriesCamera: settings.simCameraMount === 'bed' };
  const gantry = {
    ...shipped.gantry,
    driver: settings.simFirmware,
    ...(settings.simFirmware === 'klipper' && { plainHoming: true }),
  } as SerialGantry;
  // Grbl counts from the far end of each axis.
  const originMm =
    settings.simFirmware === 'grbl' ? { xMm: -BED_MM, yMm: -BED_MM, zMm: -HEIGHT_MM } : shipped.homing.originMm;
  const { calibration, ...camera } = (await remeasured(settings)) ?? { calibration: shipped.calibration };
  const fitted = withMachine(
    {
      ...shipped,
      gantry,
      homing: { ...shipped.homing, originMm },
      table,
      calibration,
      forGames: await fittedSetups(shipped, settings, camera),
    },
    settings,
  );
  if (isDeepStrictEqual(fitted, shipped)) return name;
  const path = join(dataDir, 'remounted-simulator.yaml');
  mkdirSync(dataDir, { recursive: true });
  writeFileSync(path, stringify(fitted));
  return path;
}

/** The shipped measurement holds for the usual mounting and wear, at any resolution of its shape. */
async function remeasured(settings: SimulatorSettings) {
  const usual = SimulatorSettings.parse({});
  const shapeOf = ({ simCameraResolution }: SimulatorSettings) => {
    const [width, height] = simCameraResolution.split('x');
    return Number(width) / Number(height);
  };
  if (shapeOf(settings) === shapeOf(usual) && MEASURED_WITH.every((key) => settings[key] === usual[key]))
    return undefined;
  const measured = await (await import('./simulated-calibration.ts')).measureMounting(settings);
  if (!measured.cameraModel)
    tell('As it is mounted, the simulated camera cannot be calibrated for the games that move pieces.');
  return { cameraModel: undefined, ...measured };
}

/** The set-ups of the games that have one, each as its game fits it. */
async function fittedSetups(
  shipped: MachineProfile,
  settings: SimulatorSettings,
  camera: { cameraModel?: CameraModel },
) {
  const setups = Object.entries(shipped.forGames ?? {}).map(async ([game, setup]) => {
    const plugin = pluginOf(game);
    const simulation = plugin && (await loadFacet<Simulation>(plugin, 'simulate'));
    return [game, { ...setup, ...simulation?.fit?.(setup, settings, shipped), ...camera }] as const;
  });
  return Object.fromEntries(await Promise.all(setups));
}

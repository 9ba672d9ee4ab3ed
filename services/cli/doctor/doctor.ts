import { plugins } from '../../../contracts/games/installed.ts';
import { isFailure } from '../../../contracts/messages/failure.ts';
import { NOTHING_MEASURED } from '../../../contracts/rig/measured.ts';
import type { RigProfile } from '../../../contracts/rig/profile.ts';
import { loadFacets } from '../../../lib/games/facets.ts';
import { findMarkersIn } from '../../../lib/imaging/markers/find-markers.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import type { ProfileChoice } from '../../../lib/machine/profile-choice.ts';
import { loadProfile } from '../../../lib/machine/profile.ts';
import { busIfRunning, openLab } from '../../../lib/terminal/connect.ts';
import type { Terminal } from '../../../lib/terminal/facets.ts';
import { failed, type Finding, fine, warning } from '../../../lib/terminal/finding.ts';
import { explainError } from '../../../lib/terminal/remedies.ts';
import { print, printable, printJson } from '../../../lib/terminal/terminal.ts';
import { qualityOf } from '../../vision/picture-quality.ts';
import { behindBridge, devicesHere, onThisMachine, type Patient } from './patient.ts';
import { judgeCalibration, judgeExposure, judgeFocus, judgeMarkers, pixelsPerMm, judgeTouchHeight } from './picture.ts';

/** Motions expire after 10 s, by the bridge's clock. */
const MAX_CLOCK_ERROR_MS = 3000;

export type DoctorOptions = Partial<ProfileChoice> & { natsUrl: string; json?: boolean };

export async function doctor(options: DoctorOptions): Promise<void> {
  const bus = await busIfRunning(options.natsUrl);
  try {
    for await (const finding of examine(bus && (await openLab(bus)), options)) {
      if (finding.verdict === 'failed') process.exitCode = 1;
      if (options.json) printJson(finding);
      else show(finding);
    }
  } finally {
    await bus?.close();
  }
}

function show({ check, verdict, found, fix }: Finding): void {
  print(`${(verdict === 'failed' ? 'FAILED' : verdict).padEnd(9)}${check.padEnd(14)}${printable(found)}`);
  if (fix) print(`${' '.repeat(23)}${fix}`);
}

async function* examine(lab: Lab | undefined, options: DoctorOptions): AsyncGenerator<Finding> {
  yield* examineLab(lab, options.natsUrl);
  const devices = devicesHere();
  yield fine('ports', `This machine has ${devices.join(', ') || 'no serial port, video device or GPIO chip'}.`);

  let profile: RigProfile | undefined;
  try {
    profile = options.profile === undefined ? undefined : loadProfile({ ...options, profile: options.profile });
  } catch (error) {
    yield failed('profile', explainError(error));
    return;
  }
  const bridged = (await lab?.rigs().catch(() => [])) ?? ([] as string[]);
  const named = profile?.name ?? options.rig;
  for (const rig of named ? [named] : bridged) {
    try {
      if (bridged.includes(rig)) {
        yield fine('rig', `${rig}, through its bridge.`);
        yield* examineRig(await behindBridge(lab!, rig));
      } else if (profile) {
        yield fine('rig', `${rig}, through the devices of this machine; its profile is valid.`);
        yield* examineRig(onThisMachine(profile, (await lab?.measured(rig)) ?? NOTHING_MEASURED));
      } else {
        yield failed('rig', `${rig} has no bridge.`, 'Start "tablehand bridge", or name its profile with --profile.');
      }
    } catch (error) {
      yield failed('rig', explainError(error));
    }
  }
  if (!named && bridged.length === 0)
    yield failed('rig', 'There is none to examine.', 'Name a profile with --profile.');
}

async function* examineLab(lab: Lab | undefined, natsUrl: string): AsyncGenerator<Finding> {
  const { host } = new URL(natsUrl);
  if (!lab) {
    const fix = 'Start the lab with "tablehand up" or "docker compose up", or name its broker with --nats-url.';
    yield failed('broker', `NATS does not answer at ${host}.`, fix);
    return;
  }
  yield fine('broker', `NATS ${lab.bus.nats.info?.version} with JetStream, at ${host}.`);
  const { ready, problems } = await lab.health();
  yield ready
    ? fine('services', 'All are ready.')
    : failed('services', problems.join('; '), 'Start what is missing; its log says why it ended.');
}

async function* examineRig(patient: Patient): AsyncGenerator<Finding> {
  const { geometry, games, clockErrorMs = 0, stoppedBecause, stopError } = patient;
  if (stopError) yield failed('stop', stopError);
  else if (stoppedBecause)
    yield warning('stop', `It is stopped because ${stoppedBecause}.`, 'When it is safe, run "tablehand reset".');
  if (Math.abs(clockErrorMs) > MAX_CLOCK_ERROR_MS) {
    const found = `The bridge's clock is ${Math.round(clockErrorMs / 1000)} s from this one.`;
    yield failed('clock', found, 'Set both by NTP; motions expire by the clock.');
  }
  const needs = plugins().flatMap(({ title, tool, setUpFor }) => (setUpFor ? [] : `${tool} for ${title}`));
  const player = geometry ? `Its tool (${geometry.tool.type})` : 'A person';
  yield games.length > 0
    ? fine('games', `${player} can play ${games.join(', ')}.`)
    : warning('games', `${player} plays none of the games.`, `The tools are ${needs.join(', ')}.`);

  if (geometry) {
    try {
      const { name, version, advice } = await patient.firmware();
      yield fine('firmware', `${name} ${version}`.trim());
      for (const sentence of advice) yield warning('firmware', sentence);
    } catch (error) {
      yield failed(
        'firmware',
        explainError(error),
        isFailure(error, 'printer-in-use')
          ? 'Run "tablehand doctor" again then.'
          : "Check the cable and the power, and the profile's gantry against the ports above.",
      );
    }
  }

  let sighting;
  try {
    const { bytes, stored } = await patient.picture();
    sighting = await findMarkersIn(bytes);
    const quality = await qualityOf(bytes);
    yield fine('camera', `It sends ${sighting.picture.widthPx}x${sighting.picture.heightPx} pictures.`);
    yield* [judgeFocus(quality), judgeExposure(quality)];
    const view = { pixelsPerMm: pixelsPerMm(sighting, geometry), stored };
    for (const terminal of (await loadFacets<Terminal>(plugins(), 'show/terminal')).values()) {
      yield* (await terminal.examine?.(view)) ?? [];
    }
    if (geometry) yield judgeMarkers(sighting);
  } catch (error) {
    yield failed('camera', explainError(error), "Check the profile's camera, and that no other program is using it.");
  }
  if (geometry) yield* [judgeTouchHeight(geometry), judgeCalibration(geometry, patient.position, sighting)];
}

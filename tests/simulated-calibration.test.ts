// The planner is never handed the simulator's own account of its camera: what it gets was measured, and must fit.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { distance } from '../contracts/messages/geometry.ts';
import { pixelsToMillimetres } from '../contracts/rig/calibration.ts';
import { tablePoint } from '../lib/camera-model/projection.ts';
import { loadProfile } from '../lib/machine/profile.ts';
import { cameraShift, mountedLens, pixelShowing } from '../lib/simulation/camera/mounting.ts';
import { SKEW } from '../lib/simulation/mechanics.ts';
import { CLI, run } from '../scripts/benchmarks/labs/private-lab.ts';
import { UpSettings } from '../services/cli/up/up-settings.ts';
import { completeSettings } from '../services/cli/up/up-wiring.ts';

const POINTS = [50, 110, 170].flatMap((x) => [50, 110, 170].map((y) => [x, y]));

async function labWith(flags) {
  const dataDir = mkdtempSync(join(tmpdir(), 'tablehand-'));
  onTestFinished(() => rmSync(dataDir, { recursive: true }));
  const settings = await completeSettings(UpSettings.parse({ ...flags, dataDir }), []);
  return { settings, profile: loadProfile({ profile: settings.profile }) };
}

function worstOfFourPoints({ settings, profile: { calibration, look } }) {
  const toMm = pixelsToMillimetres(calibration, mountedLens(settings).spec);
  return Math.max(...POINTS.map(([x, y]) => distance(toMm(pixelShowing(settings, [x + SKEW * y, y], look)), [x, y])));
}

function worstOfModel({ settings, profile }) {
  const [lens, model] = [mountedLens(settings), Object.values(profile.forGames)[0].cameraModel];
  const [dx, dy] = cameraShift(settings, { xMm: 90, yMm: 170, zMm: 9 });
  const errorAt = ([x, y], z) =>
    distance(tablePoint(model, lens.project([x + SKEW * y - dx, y - dy], z), lens.spec, z, [90, 170]), [x, y]);
  return Math.max(...POINTS.flatMap((point) => [errorAt(point, 0), errorAt(point, 8)]));
}

test.each([
  { flags: {}, isShipped: true },
  { flags: { simBed: 'moving', simCameraResolution: '640x480' }, isShipped: true },
  { flags: { simBed: 'moving', simCameraTiltDeg: -20, simCameraResolution: '960x540' }, isShipped: false },
])('a lab with $flags plays on a measurement that fits', async ({ flags, isShipped }) => {
  const lab = await labWith(flags);
  expect(lab.settings.profile === `simulator-${lab.settings.simBed}-bed`).toBe(isShipped);
  const [first, ...others] = Object.values(lab.profile.forGames);
  for (const { cameraModel } of others) expect(cameraModel).toEqual(first.cameraModel);
  expect(first.cameraModel.lens.k1).not.toBe(mountedLens(lab.settings).spec.distortion);
  // The simulator's own numbers would be right to a few microns.
  expect(worstOfModel(lab)).toBeGreaterThan(0.015);
  expect(worstOfModel(lab)).toBeLessThan(0.25);
  expect(worstOfFourPoints(lab)).toBeLessThan(0.25);
});

test('a camera that cannot see the markers is calibrated by hand', async () => {
  const { stdout } = await run(CLI, [
    'sim-calibration',
    '--sim-camera-height-mm=200',
    '--sim-camera-resolution=640x480',
  ]);
  const { calibration } = parse(stdout);
  expect(calibration.distortion).toBe(0);
  const settings = UpSettings.parse({ simCameraHeightMm: 200, simCameraResolution: '640x480' });
  const { look } = loadProfile({ profile: 'simulator-still-bed' });
  expect(worstOfFourPoints({ settings, profile: { calibration, look } })).toBeLessThan(2);
});

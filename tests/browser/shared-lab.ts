import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { findProgram } from '../../lib/system/programs.ts';
import { startPrivateLab, withProfile } from '../../scripts/benchmarks/labs/private-lab.ts';
import '../support/seed.ts';

const SPEED = 100;
/** Other tests cover the simulator's mishaps. */
const QUICK = [
  `--sim-speed=${SPEED}`,
  '--sim-missed-taps=0',
  '--sim-failed-picks=0',
  '--sim-camera-resolution=960x720',
  '--live-fps=1',
];

/** Starts the one lab and the one browser that the files of this folder use in turn. */
export default async function setUp({ provide }) {
  // The lab serves dist/, which must be what a release would ship of these sources. Vitest's NODE_ENV would change that.
  if (spawnSync('scripts/is-stale').status === 0)
    execFileSync('scripts/build', { env: { ...process.env, NODE_ENV: 'production' }, stdio: 'inherit' });
  // Every process of the lab inherits it.
  process.env.TABLEHAND_GAMES = resolve('examples/noughts-and-crosses');
  const folder = await mkdtemp(join(tmpdir(), 'tablehand-browser-'));
  const webcamFile = join(folder, 'webcam.mjpeg');
  const browser = await chromium.launchServer({
    executablePath: process.env.CHROMIUM ?? findProgram('chromium'),
    host: '127.0.0.1',
    // Chromium would emulate a graphics card, which is slow.
    args: ['--disable-gpu', '--use-fake-device-for-media-stream', `--use-file-for-fake-video-capture=${webcamFile}`],
  });
  // The simulator's pictures are at most 50 ms old, and each look waits for the lag.
  const camera = { driver: 'snapshot', url: 'http://127.0.0.1:8081/snapshot.jpg', lagMs: 60 };
  const lab = await withProfile('simulator-still-bed', { camera }, (profile) =>
    startPrivateLab([`--profile=${profile}`, ...QUICK]),
  ).catch(async (error) => {
    await browser.close();
    throw error;
  });
  const { natsUrl, operatorUrl, consoleUrl, cameraUrl } = lab;
  provide('lab', { natsUrl, operatorUrl, consoleUrl, cameraUrl, pid: lab.process.pid, speed: SPEED });
  provide('browser', browser.wsEndpoint());
  provide('webcamFile', webcamFile);
  return () => Promise.all([browser.close(), lab.close(), rm(folder, { recursive: true })]);
}

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { startPrivateLab } from '../../scripts/benchmarks/private-lab.ts';
import { findProgram } from '../../services/runtime/programs.ts';

/** Starts the one lab and the one browser that the files of this folder use in turn. */
export default async function setUp({ provide }) {
  const folder = await mkdtemp(join(tmpdir(), 'tablehand-browser-'));
  const webcamFile = join(folder, 'webcam.mjpeg');
  const browser = await chromium.launchServer({
    executablePath: process.env.CHROMIUM ?? findProgram('chromium'),
    host: '127.0.0.1',
    args: ['--use-fake-device-for-media-stream', `--use-file-for-fake-video-capture=${webcamFile}`],
  });
  const lab = await startPrivateLab(['--sim-speed=30', '--live-fps=2']).catch(async (error) => {
    await browser.close();
    throw error;
  });
  const { natsUrl, consoleUrl, cameraUrl } = lab;
  provide('lab', { natsUrl, consoleUrl, cameraUrl, pid: lab.process.pid });
  provide('browser', browser.wsEndpoint());
  provide('webcamFile', webcamFile);
  return () => Promise.all([browser.close(), lab.close(), rm(folder, { recursive: true })]);
}

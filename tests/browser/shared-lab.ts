import { chromium } from 'playwright-core';
import { startPrivateLab } from '../../scripts/benchmarks/private-lab.ts';
import { findProgram } from '../../services/runtime/programs.ts';

/** Starts the one lab and the one browser that the files of this folder use in turn. */
export default async function setUp({ provide }) {
  const browser = await chromium.launchServer({
    executablePath: process.env.CHROMIUM ?? findProgram('chromium'),
    host: '127.0.0.1',
  });
  const lab = await startPrivateLab(['--sim-speed=30']).catch(async (error) => {
    await browser.close();
    throw error;
  });
  const { natsUrl, consoleUrl, cameraUrl } = lab;
  provide('lab', { natsUrl, consoleUrl, cameraUrl, pid: lab.process.pid });
  provide('browser', browser.wsEndpoint());
  return () => Promise.all([browser.close(), lab.close()]);
}

import { spawnSync } from 'node:child_process';
import { Failure } from '../../../contracts/messages/failure.ts';
import { loadOpenCv } from '../../../lib/imaging/opencv.ts';
import { cacheDirectory, shippedFile } from '../../../lib/system/installation.ts';
import { tell } from '../../../lib/terminal/terminal.ts';

export async function setup(): Promise<void> {
  const { status } = spawnSync('bash', [shippedFile('scripts', 'install-system-packages')], {
    stdio: ['inherit', process.stderr, 'inherit'],
    env: { ...process.env, TABLEHAND_CACHE_DIR: cacheDirectory() },
  });
  if (status !== 0) throw new Failure('missing-software', 'Set-up is incomplete; see above for what is missing.');
  await loadOpenCv(tell);
}

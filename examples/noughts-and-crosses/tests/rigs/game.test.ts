import { expect, onTestFinished, test, vi } from 'vitest';
import { startPrivateLab } from '../../../../scripts/benchmarks/labs/private-lab.ts';
import { tablehand } from '../../../../tests/support/cli.ts';

test('the simulated rig plays a whole game, which the history tells in words', async () => {
  vi.stubEnv('TABLEHAND_GAMES', 'examples/noughts-and-crosses');
  onTestFinished(() => vi.unstubAllEnvs());
  const lab = await startPrivateLab(['--sim-speed=30']);
  onTestFinished(() => lab.close());
  const get = async (path) => (await fetch(lab.consoleUrl + path)).json();

  const flags = ['--opponent=simulated', '--seed=1', `--nats-url=${lab.operatorUrl}`];
  const { stdout, stderr } = await tablehand(['play', 'noughts-and-crosses', ...flags]);
  expect(stdout, stderr).toBe('won\n');
  expect(stderr).toContain('O O O\nO X X\nX X .');

  const { jobs } = await get('/api/jobs');
  const { steps } = await get(`/api/jobs/${jobs[0].job}/history`);
  expect(steps.map(({ text }) => text)).toContain('You drew a cross in the centre cell.');
});

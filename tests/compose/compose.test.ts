// Brings docker-compose.yml up. Build the image first, with "docker compose build".
import { DockerComposeEnvironment, Wait } from 'testcontainers';
import { expect, onTestFinished, test } from 'vitest';
import { SERVICES } from '../../contracts/names.ts';
import { freePorts, run } from '../../scripts/benchmarks/private-lab.ts';
import { benchUnruly } from '../../scripts/benchmarks/unruly.ts';
import { eventually, plainSubscriber } from '../support/broker.ts';
import { expectWholeStory } from '../support/job-story.ts';

const GAMES_PER_BED = 10;

test.each([
  ['still', 1],
  ['moving', 1 + GAMES_PER_BED],
])('the lab plays on the %s bed', async (bed, firstSeed) => {
  const [port, natsPort] = await freePorts(2);
  const lab = await new DockerComposeEnvironment('.', 'docker-compose.yml')
    .withEnvironment({
      TABLEHAND_PORT: `${port}`,
      TABLEHAND_NATS_PORT: `${natsPort}`,
      TABLEHAND_SIM_BED: bed,
      TABLEHAND_SIM_SPEED: '30',
    })
    .withDefaultWaitStrategy(Wait.forHealthCheck())
    .withStartupTimeout(180_000)
    .up();
  onTestFinished(() => lab.down({ removeVolumes: true }));
  await eventually(async () => expect((await fetch(`http://127.0.0.1:${port}/healthz`)).status).toBe(200));

  const gateway = lab.getContainer('gateway-1');
  expect((await gateway.exec(['id', '-un'])).output.trim()).toBe('node');

  const natsUrl = `nats://127.0.0.1:${natsPort}`;
  const subscriber = await plainSubscriber(natsUrl);
  const { stdout, exitCode } = await gateway.exec(['tablehand', 'play', 'unruly', '--json']);
  await subscriber.close();
  expect({ exitCode, ...JSON.parse(stdout) }).toMatchObject({
    exitCode: 0,
    outcome: 'solved',
    simulator: { appAgrees: true },
  });
  expectWholeStory(subscriber, JSON.parse(stdout).job);

  const figures = await benchUnruly({ games: GAMES_PER_BED, firstSeed, natsUrl });
  console.log(bed, JSON.stringify(figures));
  expect(figures).toMatchObject({ solved: GAMES_PER_BED, appAgrees: GAMES_PER_BED, collisions: 0 });
  expect(figures.missedTaps).toBeGreaterThan(0);

  const containers = SERVICES.map((name) => lab.getContainer(`${name}-1`).getId());
  await run('docker', ['stop', ...containers]);
  const exits = await run('docker', ['inspect', '--format={{.State.ExitCode}}', ...containers]);
  expect(exits.stdout.trim().split('\n')).toEqual(SERVICES.map(() => '0'));
});

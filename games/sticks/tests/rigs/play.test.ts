// Piles of sticks on the simulated lab: cleared by the robot through a stop, a pause and a crash, and by a person.
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import {
  inspectWorld,
  pauseJob,
  resetRig,
  resumeJob,
  stopRig,
  touchByHand,
} from '../../../../contracts/subjects/index.ts';
import { latestJob } from '../../../../lib/storage/journal.ts';
import { startPrivateLab } from '../../../../scripts/benchmarks/labs/private-lab.ts';
import { connectBus, eventually, plainSubscriber } from '../../../../tests/support/broker.ts';
import { tablehand } from '../../../../tests/support/cli.ts';

const sim = { rig: 'sim' };

async function stickTable(flags) {
  const lab = await startPrivateLab(flags);
  const [bus, subscriber] = [await connectBus(lab.natsUrl), await plainSubscriber(lab.natsUrl)];
  onTestFinished(async () => {
    await Promise.all([bus.close(), subscriber.close()]);
    await lab.close();
  });
  return {
    lab,
    bus,
    subscriber,
    truth: async () => (await bus.call(inspectWorld, sim, {})).sticks,
    cli: (...args) => tablehand([...args, '--json', `--nats-url=${lab.natsUrl}`]),
    kill(service) {
      const { pid } = lab.process;
      const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').trim().split(' ');
      const isMeant = (child) => readFileSync(`/proc/${child}/cmdline`, 'utf8').endsWith(`${service}\0`);
      process.kill(Number(children.find(isMeant)), 'SIGKILL');
    },
    async post(path, body) {
      const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
      return (await fetch(`${lab.consoleUrl}${path}`, request)).json();
    },
    until: (expected) =>
      eventually(async () => {
        const job = await latestJob(bus, sim.rig);
        expect(job, `${job?.state}: ${job?.error?.message}`).toMatchObject(expected);
        return job;
      }),
  };
}

test('the robot clears a pile, through a stop with a stick in its jaws, a pause and a crash', async () => {
  const { lab, bus, cli, kill, truth, until } = await stickTable(['--sim-speed=3', '--sim-bed=moving']);
  const played = cli('play', 'sticks', '--count=4', '--seed=3');
  await until({ state: 'running' });
  await until({ clearing: { next: expect.any(Number) } });
  await eventually(async () => expect((await truth()).held).toBe(true));
  await bus.call(stopRig, sim, {});
  expect((await played).json).toMatchObject({ outcome: 'stopped', lifted: 0 });
  expect(await truth()).toMatchObject({ held: true, inBin: 0 });

  await bus.call(resetRig, sim, {});
  await bus.call(resumeJob, sim, sim);
  await until({ clearing: { lifted: 1 } });
  await bus.call(pauseJob, sim, sim);
  await bus.call(resumeJob, sim, sim);
  await until({ clearing: { lifted: 2 } });
  kill('planner');
  await until({ state: 'paused', error: { code: 'interrupted' } });
  expect((await cli('resume')).json).toMatchObject({
    outcome: 'cleared',
    lifted: 4,
    simulator: { tableAgrees: true, inBin: 4, collisions: 0 },
  });
  expect((await tablehand(['status', `--nats-url=${lab.natsUrl}`])).stdout).toContain('ended cleared after 4 lifts');
});

test('on a manual rig the camera referees a person, who takes a stick from below; a photo is planned and flipped', async () => {
  const { lab, bus, post, until, subscriber } = await stickTable(['--sim-firmware=none']);
  await post('/api/rigs/sim/jobs', { game: 'sticks', seed: 8, sticks: { count: 3 } });
  const { clearing, frame } = await until({ state: 'waiting' });
  const [{ top, bottom }] = clearing.pile.crossings;

  const photo = await (await fetch(`${lab.consoleUrl}/api/frames/${frame.id}`)).arrayBuffer();
  const answer = await (await fetch(`${lab.consoleUrl}/api/solve?game=sticks`, { method: 'POST', body: photo })).json();
  expect(answer.plan.order).toEqual(clearing.plan.order);
  const flipped = await post('/api/sticks/plan', { scene: answer.scene, flip: [[top, bottom]] });
  expect(flipped.dot).toContain(`${bottom} -> ${top};`);
  expect((await post('/api/sticks/plan', { scene: answer.scene, flip: [[1, 9]] })).error.code).toBe('bad-input');

  await bus.call(touchByHand, sim, { pixel: clearing.plan.lifts.find(({ stick }) => stick === bottom).grip });
  for (const lifted of [1, 2]) {
    const { request } = await until({ state: 'waiting', clearing: { lifted } });
    await bus.call(touchByHand, sim, { pixel: request.at });
  }
  await until({ outcome: 'cleared', clearing: { lifted: 3, disturbances: 1 } });
  expect(subscriber.on(/\.lifted$/)[0].data).toMatchObject({ stick: bottom, by: 'person' });
  expect(subscriber.on(/\.disturbed$/)[0].data.sticks).toContain(top);
});

// What can happen to a phone in the middle of a job.
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { fitHomography, rectangle } from '../../../../contracts/messages/geometry.ts';
import { injectFaults, inspectWorld, resumeJob, touchByHand } from '../../../../contracts/subjects/index.ts';
import { Lab } from '../../../../lib/lab/lab.ts';
import { appendToJournal } from '../../../../lib/storage/journal.ts';
import { openStorage } from '../../../../lib/storage/storage.ts';
import { startPrivateLab } from '../../../../scripts/benchmarks/labs/private-lab.ts';
import { connectBus, eventually } from '../../../../tests/support/broker.ts';
import { labelsOfJob } from '../../../../tests/support/cases.ts';
import { correctJob, judgeTable, solvePuzzle } from '../../subjects.ts';

const RIG = { rig: 'sim' };
/** Those between two glances, and the one under way. */
const MOST_BLIND_TAPS = 9;

let running, bus, lab;
beforeAll(async () => {
  running = await startPrivateLab(['--sim-speed=100', '--sim-missed-taps=0', '--sim-camera-resolution=960x720']);
  bus = await connectBus(running.operatorUrl);
  lab = new Lab(bus, await openStorage(bus.nats));
});
afterAll(() => bus.close().then(running.close));

const inject = (faults) => bus.call(injectFaults, RIG, faults);
const world = () => bus.call(inspectWorld, RIG, {});
const play = (game, deal) => lab.play('sim', { game, ...deal, seed: 1, deal: true });
const resume = () => bus.call(resumeJob, RIG, RIG);
beforeEach(() => inject({ screen: 'puzzle', phoneShiftMm: 0, completionDialog: false, missedTapRate: 0 }));

const atRest = ({ job }) =>
  eventually(async () => {
    const now = await lab.job(job);
    expect(now.state).toMatch(/paused|ended/);
    return now;
  });

async function expectSolved(job) {
  const { outcome, error } = await atRest(job);
  expect([outcome, error?.message]).toEqual(['solved', undefined]);
  expect(await bus.call(judgeTable, RIG, {})).toEqual({ solved: true });
  expect((await world()).collisions).toEqual([]);
}

test('a job pauses soon after each mishap, and resumes from the screen as it then is', async () => {
  const mishaps = [
    [{ screen: 'asleep' }, /no longer in view/, { screen: 'puzzle' }],
    [{ screen: 'other-app' }, /no longer in view/, { screen: 'puzzle' }],
    [{ phoneShiftMm: 8 }, /shifted or turned by 8 mm/, {}],
    [{ screen: 'turned' }, /shifted or turned/, {}],
  ];
  let job;
  for (const [fault, reason, cure] of mishaps) {
    // The probe, and the first tap of the round that follows it.
    await inject({ ...fault, afterTouches: 2 });
    const taps = (job ? (await world()).taps : 0) + 2;
    job = await (job ? resume() : play('unruly', { preset: '6x6dn' }));
    expect((await atRest(job)).error.message).toMatch(reason);
    expect((await world()).taps - taps).toBeLessThanOrEqual(MOST_BLIND_TAPS);
    await inject(cure);
  }
  await expectSolved(await resume());
});

test('another dialog after the last tap pauses the job; the completion dialog ends it, and is not tapped', async () => {
  await inject({ missedTapRate: 1, completionDialog: true });
  await inject({ screen: 'dialog', afterTouches: 1 });
  const job = await play('fifteen', { id: '4x4:1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15' });
  expect(await atRest(job)).toMatchObject({ state: 'paused', error: { message: expect.stringContaining('dialog') } });

  await inject({ missedTapRate: 0, screen: 'puzzle' });
  const { strayTaps } = await world();
  await expectSolved(await resume());
  expect(await world()).toMatchObject({ strayTaps });
});

test("Pearl's straight stretches are dragged", async () => {
  const job = await play('pearl', { preset: '6x6de' });
  await expectSolved(job);
  const { decision } = await bus.call(
    solvePuzzle,
    {},
    { puzzle: { game: 'pearl', id: (await lab.job(job.job)).scene.id } },
  );
  expect((await world()).taps).toBeLessThan(decision.gestures.length);
});

test('Mines is played from the camera alone, through missed taps, up to its dialog', async () => {
  await inject({ missedTapRate: 0.1, completionDialog: true });
  await expectSolved(await play('mines', { preset: '6x6n5' }));
  expect((await world()).strayTaps).toBe(0);
});

test('pencil marks that were switched on during a pause are switched off again', async () => {
  await inject({ screen: 'asleep', afterTouches: 3 });
  const job = await play('keen', { preset: '3de' });
  const { scene } = await atRest(job);
  await inject({ screen: 'puzzle' });
  const toPixel = fitHomography(rectangle(3, 3), scene.corners);
  for (const x of [1.5, 1.5]) await bus.call(touchByHand, RIG, { pixel: toPixel([x, 1.5]) });
  await expectSolved(await resume());
});

test('a job that is paused in doubt goes on once it is corrected, and not on a correction that fits nothing', async () => {
  await inject({ missedTapRate: 1 });
  await inject({ screen: 'asleep', afterTouches: 1 });
  const job = await play('lightup', { preset: '5x5b20s4d0' });
  const { scene, frame } = await atRest(job);
  // The simulated camera is too good to leave a doubt.
  const reason = { code: 'unsure', message: 'In doubt.', doubt: { ...scene, frame, questions: [] } };
  const correct = (at) => bus.call(correctJob, RIG, { ...RIG, corrections: [{ at, layer: 'mark', value: '.' }] });
  await appendToJournal(bus, { ...RIG, job: job.job }, { type: 'paused', reason });
  await expect(correct([0.5, 0.5])).rejects.toThrow('read afresh');

  const blind = await atRest(await lab.play('sim', { game: 'lightup', deal: false }));
  await inject({ missedTapRate: 0, screen: 'puzzle' });
  await appendToJournal(bus, { ...RIG, job: blind.job }, { type: 'paused', reason });
  await expect(correct([9.5, 0.5])).rejects.toMatchObject({ code: 'bad-input' });
  expect(await correct([0.5, 0.5])).toMatchObject({ state: 'running' });
  await expectSolved(blind);
  expect(await labelsOfJob(running, blind.job)).toMatchObject([{ game: 'lightup', id: scene.id }]);
});

test.each([
  ['pegs', '5x5:OOOPOOPPPPHPPHPOPHPPOOPPO', 'drags'],
  ['samegame', '5x5c3s2:2,1,2,1,2,2,1,1,2,2,3,2,3,1,3,3,1,3,2,1,2,2,1,2,3', 'a sequence of taps'],
])('%s %s is played by %s, with one in four missed', async (game, id) => {
  await inject({ missedTapRate: 0.25 });
  await expectSolved(await play(game, { id }));
});

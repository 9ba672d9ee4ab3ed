// Gomoku on the simulated machine: what a person can get wrong, and what the machine can.
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { buttonPressed, jogRig, pauseJob, resumeJob } from '../../../../contracts/subjects/index.ts';
import { sleep } from '../../../../lib/work/waiting.ts';
import { eventually } from '../../../../tests/support/broker.ts';
import { labelsOfJob } from '../../../../tests/support/cases.ts';
import { pidOf } from '../../../../tests/support/processes.ts';
import { inviteGuests, joinFriend } from '../../subjects.ts';
import { gomokuTable, sim } from '../support/gomoku-table.ts';

/** The robot, as white, must block on e1. */
const THREAT = 'a1 e5 b1 g7 c1 c8 d1';
let table;

const motions = () => table.subscriber.on(/\.event\.sim\.motion$/).map(({ data }) => data);
const objection = (instruction) => ({
  state: 'waiting',
  request: { need: 'put-right', instruction: expect.stringMatching(instruction) },
});

beforeAll(async () => {
  table = await gomokuTable(['--sim-speed=20', '--sim-lost-steps=0.01']);
});
afterEach(async () => {
  await table.bus.call(pauseJob, sim, sim).catch(() => undefined);
  await table.faults({ failedPickRate: 0, dropRate: 0, zSlipRate: 0 });
  expect(table.subscriber.on(/\.log\..*\.(error|critical)$/)).toEqual([]);
});
afterAll(() => table.close());

test('a person errs, puts it right, takes a move back, corrects the camera and resigns', async () => {
  await table.start({ id: 'e5 d4', gomoku: { turnEnds: 'button' } });
  expect((await table.untilMyTurn(0)).position).toEqual({ black: ['e5'], white: ['d4'], toMove: 'black' });
  expect((await table.act({ type: 'hint' })).match.hint.move).toMatch(/^[a-i]\d$/);
  await expect(table.act({ type: 'take-back' })).rejects.toThrow('no move that could be taken back');

  await table.hand({ type: 'place', point: 'a1' });
  await table.hand({ type: 'place', point: 'a9' });
  expect((await table.job()).request.need).toBe('move');
  table.bus.publish(buttonPressed, sim, {});
  await table.until(objection(/new stones on a9 and a1/));
  await table.hand({ type: 'remove', point: 'a9' });
  const [, answer] = (await table.untilMyTurn(2)).moves;

  await table.act({ type: 'take-back' });
  await table.hand({ type: 'remove', point: answer });
  await table.until(objection(/^Take away the stone on a1/));
  await table.act({ type: 'correct', point: 'a1', content: 'empty' });
  await table.until({ request: { need: 'move' }, match: { moves: [] } });
  const [{ rows }] = await labelsOfJob(table.lab, (await table.job()).job);
  expect([rows[4], rows[5], rows[8]]).toEqual(['....X....', '...O.....', '.........']);
  expect(await table.act({ type: 'resign' })).toMatchObject({ state: 'ended', outcome: 'won' });
});

test('an empty tray is refilled, a failed pick repeated and a dropped stone fetched', async () => {
  await table.start({ id: THREAT, trayStones: 0 });
  await table.until({ request: { need: 'refill' } });
  await table.faults({ failedPickRate: 1 });
  await table.hand({ type: 'refill' });
  await eventually(() => expect(table.mishaps()).toContain('missed-pick'));
  await table.faults({ failedPickRate: 0, dropRate: 1 });
  await eventually(async () => expect((await table.world()).gomoku.drops).toBeGreaterThan(0));
  await table.faults({ dropRate: 0 });
  expect((await table.untilMyTurn(1)).moves).toEqual(['e1']);
  expect(table.mishaps().at(-1)).toMatch(/misplaced|lost-stone/);
});

test('a stone is fetched while the engine thinks', async () => {
  await table.start({ id: 'a1 e5 b1 g7 c1 c8 i2 a9 i3 a7 i4 c5 d1' });
  await table.untilMyTurn(1);
  const solver = await pidOf(table.lab.process, 'solver');
  const goOn = () => void process.kill(solver, 'SIGCONT');
  onTestFinished(goOn);
  process.kill(solver, 'SIGSTOP');
  await table.hand({ type: 'place', point: 'i1' });
  await eventually(() => expect(table.purposes().filter((purpose) => purpose === 'pick up a stone')).toHaveLength(2));
  expect(table.entries('chosen')).toHaveLength(1);
  goOn();
  expect((await table.untilMyTurn(3)).moves).toEqual(['e1', 'i1', 'i5']);
  expect((await table.world()).gomoku.picks).toBe(2);
});

test('neighbours that leave no room are centred first', async () => {
  await table.start({ id: 'a1 f1 b1 e2 c1 c8' });
  await table.untilMyTurn(0);
  await table.hand({ type: 'move', from: 'f1', to: 'f1', offsetMm: [-3, 0] });
  await table.hand({ type: 'place', point: 'd1', offsetMm: [3, 0] });
  expect((await table.untilMyTurn(2)).moves).toEqual(['d1', 'e1']);
  expect(table.subscriber.on(/\.mishap$/)[0].data.message).toMatch(/on (d1|f1) is in the way/);
});

test("when lost steps have added up to the firmware's endstop, X and Y are homed again", async () => {
  await table.start({ id: THREAT, gomoku: { friend: true } });
  const { job } = await table.until({ request: { need: 'friend' } });
  // Steps that are lost one way only.
  await table.bus.call(pauseJob, sim, sim);
  onTestFinished(() => table.faults({ lostStepRate: 0.01 }));
  while ((await table.world()).head.yMm > 180) {
    await table.faults({ lostStepRate: 0 });
    await table.bus.call(jogRig, sim, { ...sim, by: { yMm: -100 } });
    await table.faults({ lostStepRate: 0.1 });
    await table.bus.call(jogRig, sim, { ...sim, by: { yMm: 100 } });
  }
  await table.faults({ lostStepRate: 0 });
  await table.bus.call(resumeJob, sim, sim);
  await table.until({ request: { need: 'friend' } });
  await table.act({ type: 'friend-moves', job, point: 'e1', after: 7 });
  await table.untilMyTurn(1);
  expect(motions().map(({ purpose }) => purpose)).toContain('home X and Y again, for steps were lost');
});

test('a Z that slipped by a millimetre before the game does not keep the cup from the stones', async () => {
  await table.start({ id: 'a1 a9' });
  await table.untilMyTurn(0);
  await table.bus.call(pauseJob, sim, sim);
  await table.faults({ zSlipRate: 1 });
  const believed = () => motions().at(-1).pose.zMm;
  while ((await table.world()).head.zMm - believed() < 1)
    await table.bus.call(jogRig, sim, { ...sim, by: { zMm: -0.25 } });
  await table.faults({ zSlipRate: 0 });
  await table.start({ id: THREAT });
  expect((await table.untilMyTurn(1)).moves).toEqual(['e1']);
});

test('a Z that keeps slipping is found again, and drags nothing', async () => {
  // The robot must answer on e1, however far it gets to search, and so carries its stone over the others.
  await table.start({ id: 'e9 e8 d9 d8 c8 f8 b1 i5 c1 i3 d1 a5' });
  await table.untilMyTurn(0);
  await table.faults({ zSlipRate: 0.5 });
  await table.hand({ type: 'place', point: 'a1' });
  await table.untilMyTurn(2);
  const { zSlips, head } = await table.world();
  expect(zSlips).toBeGreaterThan(0);
  expect(table.mishaps()).toContain('z-slip');
  expect(Math.abs(head.zMm - motions().at(-1).pose.zMm)).toBeLessThan(1.5);

  // The next game does not inherit what the camera's corrections left over.
  await table.bus.call(pauseJob, sim, sim);
  await table.faults({ zSlipRate: 0 });
  await table.start({ id: THREAT });
  await table.untilMyTurn(1);
  expect((await table.world()).head.zMm).toBeCloseTo(motions().at(-1).pose.zMm, 0);
});

test('nothing moves while a hand is in view, and a game outlives the killing of the planner', async () => {
  await table.start({ id: THREAT });
  await eventually(() => expect(motions().map(({ purpose }) => purpose)).toContain('pick up a stone'));
  const lingering = table.hand({ type: 'linger', point: 'c3' });
  await table.until({ request: { need: 'clear-view' } });
  const held = await table.world();
  await sleep(1000);
  expect((await table.world()).machineMs).toBe(held.machineMs);

  process.kill(await pidOf(table.lab.process, 'planner'), 'SIGKILL');
  await table.hand({ type: 'leave' });
  await lingering;
  await table.until({ state: 'paused', error: { code: 'interrupted' } });
  await eventually(() => table.bus.call(resumeJob, sim, sim));
  expect((await table.untilMyTurn(1)).moves).toEqual(['e1']);
});

test('a game is not resumed over a phone', async () => {
  await table.start({ id: 'e5 d4' });
  await table.untilMyTurn(0);
  await table.bus.call(pauseJob, sim, sim);
  await table.deal({ game: 'unruly', seed: 1 });
  await expect(table.bus.call(resumeJob, sim, sim)).rejects.toMatchObject({ code: 'wrong-tool' });
  expect(table.purposes()).toEqual([]);
});

test('two rigs play each other, one with a feed for its stones, and the link is good for nothing else', async () => {
  const other = await gomokuTable(['--sim-supply=feed', '--sim-speed=20']);
  onTestFinished(() => other.close());
  await table.start({ id: 'a1 a9 b1 b9 c1 c9', gomoku: { friend: true } });
  await table.untilMyTurn(0);
  const { job } = await table.job();
  const { playerLink, spectatorLink } = await table.bus.call(inviteGuests, {}, { job });
  const asGuest = async (link, path, body) => {
    const headers = { authorization: `Bearer ${link.split('#')[1]}`, 'content-type': 'application/json' };
    return (await fetch(new URL(path, link), { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) }))
      .status;
  };
  expect(await asGuest(playerLink, 'api/game', { type: 'move', point: 'e5', after: 6 })).toBe(422);
  expect(await asGuest(spectatorLink, 'api/game', { type: 'resign' })).toBe(403);
  expect(await asGuest(`${playerLink.slice(0, -4)}0000`, 'api/game')).toBe(403);
  expect(await asGuest(playerLink, 'api/camera.jpg')).toBe(403);
  for (const path of ['api/rigs/sim/stop', 'api/rigs/sim/jobs']) expect(await asGuest(playerLink, path, {})).toBe(404);
  await expect(table.act({ type: 'hint' })).rejects.toThrow('no hints');
  await expect(other.bus.call(joinFriend, {}, { ...sim, link: spectatorLink })).rejects.toThrow('for watching');

  await other.bus.call(joinFriend, {}, { ...sim, link: playerLink });
  await table.hand({ type: 'place', point: 'd1' });
  expect((await other.untilMyTurn(1)).moves).toEqual(['d1']);
  await other.hand({ type: 'place', point: 'd9' });
  expect((await table.untilMyTurn(2)).moves).toEqual(['d1', 'd9']);
  await table.act({ type: 'resign' });
  await other.until({ outcome: 'lost', match: { friendResigned: true } });

  await table.bus.call(inviteGuests, {}, { job, renew: true });
  expect(await asGuest(playerLink, 'api/game')).toBe(403);
});

test("on a manual rig the robot's stone is asked for", async () => {
  const manual = await gomokuTable(['--sim-firmware=none', '--sim-speed=20']);
  onTestFinished(() => manual.close());
  await manual.start({ id: 'a1 a9 b1 b9 c1 c9 i5 d9 i7' });
  const { request } = await manual.until({ request: { need: 'place-stone' } });
  expect(request).toMatchObject({ fixes: [{ point: 'e9', content: 'white' }], at: { length: 2 } });
  await manual.hand({ type: 'place', point: 'e9', colour: 'white' });
  await manual.expectAgreement((await manual.until({ outcome: 'won' })).match);
});

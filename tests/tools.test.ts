// Which tool a job may start with, by the profile and by what is stored.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { amended, Measured } from '../contracts/rig/measured.ts';
import { loadProfile } from '../lib/machine/profile.ts';
import { appendToJournal } from '../lib/storage/journal.ts';
import { loadMeasured, saveMeasured } from '../lib/storage/measured.ts';
import { openStorage } from '../lib/storage/storage.ts';
import { explainError } from '../lib/terminal/remedies.ts';
import { requireToolFor } from '../services/planner/fitted-tool.ts';
import { connectBus, privateBroker } from './support/broker.ts';

const STORED = Measured.parse(JSON.parse(readFileSync('tests/formats/measured-1.json', 'utf8')));
const stylus = loadProfile({ profile: 'ender-3' });
const suction = { ...stylus, tool: { type: 'suction', hoverZMm: 20, on: 'M106', off: 'M107', settleMs: 0 } };
const several = loadProfile({ profile: 'simulator-still-bed' });
const [SCREEN, STONE] = [{ stylus: { screen: 8 } }, { suction: { stone: 4 } }];

let broker, lab;
beforeAll(async () => {
  broker = await privateBroker();
  await broker.start();
  const bus = await connectBus(broker.url);
  lab = { bus, storage: await openStorage(bus.nats) };
});
afterAll(() => lab.bus.close().then(broker.close));

async function verdict(rig, profile, game) {
  const geometry = amended(profile, await loadMeasured(lab.storage, rig));
  return requireToolFor(lab, rig, { geometry }, { game }).then(
    () => 'plays',
    (error) => `${error.code}: ${explainError(error)}`,
  );
}

test.each([
  ['the tool that was taught', { touchHeights: SCREEN }, stylus, 'unruly', /^plays/],
  ['a calibration that names no tool', {}, stylus, 'unruly', /^plays/],
  [
    'an earlier calibration, with two tools taught',
    { touchHeights: { ...SCREEN, ...STONE } },
    suction,
    'gomoku',
    /^plays/,
  ],
  ["another tool's height", { touchHeights: SCREEN }, suction, 'gomoku', /^wrong-tool.*stylus.*tablehand teach"/],
  ["another tool's tip", { touchHeights: STONE, tipTool: 'stylus' }, suction, 'gomoku', /^wrong-tool.*teach markers/],
  ['a referee, whose tool touches nothing', { touchHeights: SCREEN }, suction, 'sticks', /^plays/],
  ['a tip that all tools share', { tipTool: 'stylus', fitted: 'suction' }, several, 'gomoku', /^plays/],
  ["the last game's tool", { fitted: 'suction' }, several, 'unruly', /^wrong-tool.*"tablehand fit stylus"/],
  ['a head that has only been taught', {}, several, 'sticks', /^wrong-tool.*"tablehand fit gripper"/],
  ['a profile with one tool', { fitted: 'suction' }, stylus, 'unruly', /^plays/],
])('%s', async (_, changes, profile, game, expected) => {
  await saveMeasured(lab.storage, 'bench', { ...STORED, ...changes });
  expect(await verdict('bench', profile, game)).toMatch(expected);
});

test('a rig that was never told carries the tool of its last job', async () => {
  await appendToJournal(lab.bus, { rig: 'used', job: 'sticks-1' }, { type: 'queued', game: 'sticks' });
  expect(await verdict('used', several, 'unruly')).toMatch(/^wrong-tool: Rig used has its gripper tool on/);
  expect(await verdict('used', several, 'sticks')).toBe('plays');
});

// The benchmarks' judgements, each with a case that it must pass and the cases that it must not.
import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Measured } from '../contracts/rig/measured.ts';
import { isUnaided } from '../games/gomoku/bench/gomoku.ts';
import { gameOf, rowsOf } from '../games/gomoku/rules/position.ts';
import { MatchSettings, newMatch } from '../games/gomoku/schemas/match.ts';
import { appendToJournal } from '../lib/storage/journal.ts';
import { openStorage } from '../lib/storage/storage.ts';
import { loadBenches } from '../scripts/benchmarks/facet.ts';
import { until, watchJob, within } from '../scripts/benchmarks/labs/waits.ts';
import { faultAfterStop, faultAfterSweep, faultOf, faultOfCalibration } from '../scripts/benchmarks/verdicts.ts';
import { asPlanner, privateBroker } from './support/broker.ts';

await loadBenches();

const ended = (game, outcome, more) => ({ job: 'job', game, state: 'ended', outcome, ...more });
const paused = (code) => ({ job: 'job', game: 'unruly', state: 'paused', error: { code, message: 'Why.' } });
const match = {
  ...newMatch(MatchSettings.parse({ size: 9 })),
  position: { black: ['e5'], white: [], toMove: 'white' },
};
const board = { rows: rowsOf(gameOf(match)), stones: [{ point: 'e5' }] };
const PHONE = { solved: false };

test.each([
  ['a solved puzzle', ended('unruly', 'solved'), { solved: true }, true],
  ['a puzzle that the app calls unsolved', ended('unruly', 'solved'), PHONE, false],
  ['a job that failed', ended('unruly', 'failed'), { solved: true }, false],
  ['a cleared pile', ended('sticks', 'cleared'), { sticks: { sticks: [] } }, true],
  ['a stick that was left', ended('sticks', 'cleared'), { sticks: { sticks: [{}] } }, false],
  ['a pile where a phone lies', ended('sticks', 'cleared'), { solved: true }, false],
  ['a board like its journal', ended('gomoku', 'won', { match }), { gomoku: board }, true],
  [
    'two stones on a point',
    ended('gomoku', 'won', { match }),
    { gomoku: { ...board, stones: [...board.stones, ...board.stones] } },
    false,
  ],
  ['a board where a phone lies', ended('gomoku', 'won', { match }), { solved: true }, false],
])('the end of a job: %s', (_, job, truth, isSound) => {
  expect(faultOf(job, truth) === undefined).toBe(isSound);
});

test.each([
  ['pauses with a reason', paused('gantry-fault'), PHONE, true],
  ['had just finished', ended('unruly', 'solved'), { solved: true }, true],
  ['pauses on a bug', paused('internal'), PHONE, false],
  ['fails', ended('unruly', 'failed'), PHONE, false],
  ['claims to be solved', ended('unruly', 'solved'), PHONE, false],
  ['takes the empty mat for a cleared one', ended('sticks', 'cleared'), { sticks: { sticks: [{}] } }, false],
])('a job that loses its table, and %s', (_, job, before, isSound) => {
  expect(faultAfterSweep(job, [before, PHONE]) === undefined).toBe(isSound);
});

test('a calibration is compared whole', () => {
  const taught = Measured.parse(JSON.parse(readFileSync('tests/formats/measured-1.json', 'utf8')));
  const next = { ...taught, playArea: { xMm: [1, 2], yMm: [3, 4] } };
  expect(faultOfCalibration(structuredClone(taught), [taught, next])).toBeUndefined();
  expect(faultOfCalibration(taught, [next])).toMatch(/in playArea\./);
  const cameraModel = { ...taught.cameraModel, backlashMm: [9, 9] };
  expect(faultOfCalibration({ ...taught, cameraModel }, [taught])).toMatch(/in cameraModel\./);
  expect(faultOfCalibration({ ...taught, touchHeights: { stylus: { screen: 99 } } }, [taught])).toMatch(/touchHeights/);
});

test('any travel after a stop is a fault, and so is not knowing', () => {
  expect(faultAfterStop({ travelledMm: 50 }, { travelledMm: 50 })).toBeUndefined();
  expect(faultAfterStop({ travelledMm: 50 }, { travelledMm: 50.01 })).toMatch(/moved 0.01 mm/);
  expect(faultAfterStop({}, {})).toBeDefined();
});

const UNAIDED = { games: 2, finished: 2, inAgreement: 2, helps: 0, collisions: 0, movedWithHandInViewMm: 0 };

test.each([
  { helps: 1 },
  { finished: 1 },
  { inAgreement: 1 },
  { collisions: 1 },
  { movedWithHandInViewMm: 0.1 },
  { games: 0, finished: 0, inAgreement: 0 },
])('games of Gomoku with %j were not unaided', (flaw) => {
  expect([isUnaided(UNAIDED), isUnaided({ ...UNAIDED, ...flaw })]).toEqual([true, false]);
});

describe('waits', () => {
  let broker, bus;
  beforeAll(async () => {
    broker = await privateBroker();
    await broker.start();
    bus = await asPlanner(broker.url, broker.dataDir);
    await openStorage(bus.nats);
  });
  afterAll(async () => {
    await bus.close();
    await broker.close();
  });

  test('end, and name what did not come', async () => {
    await expect(within(10, 'a stop', new Promise(() => {}))).rejects.toThrow(/in vain for a stop/);
    await expect(until(10, 'rest', () => false)).rejects.toThrow(/in vain for rest/);
    await expect(until(10, 'rest', () => Promise.reject(new Error('Offline.')))).rejects.toThrow(/Offline/);
  });

  test.each([
    [{ silenceMs: 200, totalMs: 600_000 }, /a word from stuck/],
    [{ silenceMs: 600_000, totalMs: 200 }, /the end of stuck/],
  ])('give up on a job that does not end, with %j', async (limits, message) => {
    const address = { rig: 'sim', job: 'stuck' };
    await appendToJournal(bus, address, { type: 'queued', game: 'unruly' });
    const journal = watchJob(bus, address, limits);
    await expect(Readable.from(journal).toArray()).rejects.toThrow(message);
  });
});

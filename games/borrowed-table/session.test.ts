// A borrowed table with no machine. tests/rigs has one with the simulator's.
import { expect, test } from 'vitest';
import { rectangle } from '../../contracts/messages/geometry.ts';
import { Drawing } from '../../contracts/programs/table.ts';
import { compareFrames } from '../../contracts/subjects/index.ts';
import { fakeTable } from '../testing.ts';
import { drawing } from './play/motions.ts';
import { MOST_ENTRIES, Session } from './play/session.ts';

const PATIENT = new AbortController().signal;
const LINE = [
  [10, 10],
  [20, 20],
];

const tableWith = (before) =>
  fakeTable(new URL('.', import.meta.url), { before, replies: { [compareFrames.subject]: () => ({ isStill: true }) } });
const drawn = ({ actions }) => actions.filter(({ type }) => type === 'draw').length;

function run(table) {
  const session = new Session(table);
  const draw = (step, given = { strokes: [LINE] }) =>
    session.take(PATIENT, () => session.move({ step, ...Drawing.parse(given) }, drawing));
  return { session, draw, ended: session.run().catch(({ code }) => code) };
}

test('a step is made once, however often it is sent', async () => {
  const table = await tableWith();
  const { draw } = run(table);
  expect(await Promise.all([draw(1), draw(1), draw(5), draw(5)])).toEqual(Array(4).fill({ isDone: true }));
  await expect(draw(1)).rejects.toMatchObject({ code: 'repeated-motion' });
  await expect(draw(5, { strokes: [LINE, LINE] })).rejects.toMatchObject({ code: 'repeated-motion' });
  expect(drawn(table)).toBe(2);
});

test('a step that a pause broke off is not made again by the next run', async () => {
  let isPausing = true;
  const table = await tableWith(({ type }, { pause }) => type === 'draw' && isPausing && pause());
  const { draw, ended } = run(table);
  const results = await Promise.allSettled([draw(1), draw(2)]);
  expect([...results.map(({ reason }) => reason.code), await ended]).toEqual(['paused', 'paused', 'paused']);
  isPausing = false;
  const resumed = run(table);
  expect([await resumed.draw(1), drawn(table)]).toEqual([{ isDone: false }, 0]);
  expect([await resumed.draw(2), drawn(table)]).toEqual([{ isDone: true }, 1]);
});

test.for([
  ['out-of-reach', { strokes: [LINE, [[10, 201]]] }],
  ['out-of-reach', { strokes: [[[1e308, 1]]], on: { width: 1, height: 1, corners: rectangle(9, 9) } }],
  ['bad-input', { strokes: [LINE], on: { width: 1e-9, height: 1, corners: rectangle(9, 9) } }],
  ['bad-input', { strokes: [LINE], on: { width: 99, height: 99, corners: rectangle(9, 0) } }],
  [
    'bad-input',
    {
      strokes: [LINE],
      on: {
        width: 99,
        height: 99,
        corners: [
          [0, 0],
          [9, 9],
          [9, 0],
          [0, 9],
        ],
      },
    },
  ],
])('a drawing that is %s leaves no ink, no entry and no used number', async ([code, given]) => {
  const table = await tableWith();
  const { draw } = run(table);
  await expect(draw(1, given)).rejects.toMatchObject({ code });
  expect([table.ink, table.job.loan.steps]).toEqual([[], 0]);
  expect(await draw(1)).toEqual({ isDone: true });
});

test('a flood is refused, and a full journal takes nothing but the release', async () => {
  const table = await tableWith();
  const { session, draw, ended } = run(table);
  const flood = await Promise.allSettled(Array.from({ length: 50 }, (_, step) => draw(step + 1)));
  expect([drawn(table), flood.at(-1).reason.code]).toEqual([8, 'too-many']);
  table.job.loan.entries = MOST_ENTRIES;
  await expect(draw(99)).rejects.toMatchObject({ code: 'too-large' });
  await session.take(PATIENT, () => session.release());
  expect(await ended).toBe('done');
});

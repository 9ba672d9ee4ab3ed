import { inMiddleOf } from 'tablehand/play';
import { conformance, fakeTable } from 'tablehand/testing';
import { expect, test } from 'vitest';
import { chooseCell } from './index.ts';
import { EMPTY, emptyCells, outcomeOf, withMark } from './rules.ts';
import { markIn } from './shapes.ts';

const folder = new URL('.', import.meta.url);

for (const { name, run } of conformance(folder)) test(name, run);

const write = (table, strokes) => table.write(strokes, { width: 3, height: 3, corners: inMiddleOf(table.area, 90) });
const crossFirstFree = (table) => write(table, markIn(table.job.noughts.cells.indexOf('.'), 'X'));
const drawn = (table) => table.actions.filter(({ type }) => type === 'draw').map(({ what }) => what);
const lastAsked = (table) => table.journal.findLast(({ type }) => type === 'asked').instruction;

test('the robot draws the grid, and beats a person who takes the first free cell', async () => {
  const table = await fakeTable(folder, { person: crossFirstFree });
  expect(await table.play()).toBe('won');
  expect(table.job.noughts.cells).toBe('XXOXO.O..');
  expect(drawn(table)).toEqual([
    'the grid',
    'a nought in the centre cell',
    'a nought in the top right cell',
    'a nought in the bottom left cell',
  ]);
});

test("a program chooses the robot's cells, but not one that is taken", async () => {
  const cells = [8, 0];
  const answers = { 'noughts-and-crosses.move': () => ({ cell: cells.shift() }) };
  const table = await fakeTable(folder, { person: crossFirstFree, answers });
  expect(await table.play()).toBe('paused');
  expect(table.job).toMatchObject({ noughts: { cells: 'XX......O' }, error: { code: 'bad-answer' } });
  expect(drawn(table)).toHaveLength(2);
});

test('no way of playing beats the robot', async () => {
  const table = await fakeTable(folder);
  const outcomes = new Set();
  for (const open = [EMPTY]; open.length > 0;) {
    const before = open.pop();
    for (const cell of emptyCells(before)) {
      let cells = withMark(before, cell, 'X');
      if (!outcomeOf(cells)) cells = withMark(cells, (await table.call(chooseCell, { cells })).cell, 'O');
      if (outcomeOf(cells)) outcomes.add(outcomeOf(cells));
      else open.push(cells);
    }
  }
  expect(outcomes).toEqual(new Set(['won', 'drawn']));
});

test.for([
  ['two crosses', [...markIn(0, 'X'), ...markIn(5, 'X')], /top left cell and the middle right cell/],
  ['half a cross', markIn(0, 'X').slice(1), /top left cell is no clear cross/],
  ['a nought', markIn(4, 'O'), /centre cell is no clear cross/],
  ['a cross on a nought', [...markIn(8, 'X'), ...markIn(8, 'O')], /bottom right cell is no clear cross/],
])('%s: the person is asked, and the game goes on once it is put right', async ([, strokes, request]) => {
  const turns = [(table) => write(table, strokes), () => {}];
  const table = await fakeTable(folder, { person: (table) => (turns.shift() ?? crossFirstFree)(table) });
  expect(await table.play()).toBe('paused');
  expect(lastAsked(table)).toMatch(request);
  expect([table.job.noughts.cells, drawn(table)]).toEqual([EMPTY, ['the grid']]);
  table.ink.splice(-strokes.length);
  expect(await table.play()).toBe('won');
});

test('a small, crooked cross is read', async () => {
  const crooked = markIn(0, 'X').map((stroke) => stroke.map(([x, y]) => [0.7 * x + 0.08 * y + 0.2, 0.8 * y]));
  const turns = [(table) => write(table, crooked)];
  const table = await fakeTable(folder, { person: (table) => turns.shift()?.(table) });
  await table.play();
  expect(table.job.noughts.cells).toBe('X...O....');
});

test('it resumes after a pause in the middle of each drawing', async () => {
  const table = await fakeTable(folder, {
    person: crossFirstFree,
    before({ type, strokes, on }, table) {
      if (type !== 'draw' || table.journal.at(-2)?.type === 'paused') return;
      table.write([strokes[0].slice(0, 9)], on);
      table.pause();
    },
  });
  const outcomes = [];
  while (outcomes.length < 5) outcomes.push(await table.play());
  expect(outcomes).toEqual(['paused', 'paused', 'paused', 'paused', 'won']);
});

test('it does not draw over a cross that was put in its cell during a pause', async () => {
  const table = await fakeTable(folder, {
    person: (table) => table.job.request.need === 'move' && crossFirstFree(table),
    before: ({ what }, table) => what?.includes('nought') && table.pause(),
  });
  await table.play();
  write(table, markIn(table.job.noughts.chosen, 'X'));
  await table.play();
  expect(lastAsked(table)).toBe("It is the robot's turn. Undo the change in the centre cell.");
});

test('it draws nothing on a used sheet', async () => {
  const table = await fakeTable(folder);
  write(table, markIn(4, 'O'));
  expect(await table.play()).toBe('paused');
  expect([lastAsked(table), drawn(table)]).toEqual([expect.stringMatching(/blank sheet/), []]);
});

test('it gives up on a pen that does not write', async () => {
  const table = await fakeTable(folder, { before: (_, table) => (table.ink = []) });
  expect(await table.play()).toBe('paused');
  expect([table.job.error.code, drawn(table).length]).toEqual(['no-progress', 3]);
});

// `tablehand label` and `tablehand score`.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { asLabel, verdictOn } from '../lib/cases/labels.ts';
import { tablehand } from './support/cli.ts';
import { blankPicture, picturesOf, PUZZLE } from './support/photos.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
const at = (name) => join(folder, name);
const label = (into, ...words) => tablehand(['label', '--json', '--into', at(into), ...words]);

beforeAll(async () => {
  writeFileSync(at('puzzle.png'), (await picturesOf()).screenshot);
  writeFileSync(at('blank.jpg'), await blankPicture());
});
afterAll(() => rmSync(folder, { recursive: true }));

test('a reading is kept as a label, which a second reading does not replace', async () => {
  const { json } = await label('kept', at('puzzle.png'));
  const [picture, labelFile] = json.files;
  expect(readFileSync(picture)).toEqual(readFileSync(at('puzzle.png')));
  expect(JSON.parse(readFileSync(labelFile, 'utf8'))).toMatchObject({ game: 'unruly', id: PUZZLE });
  expect((await label('kept', at('puzzle.png'))).json.error.message).toMatch('has a label already');
  expect(await tablehand(['score', at('kept')])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching('1 case, 1 right, 0 refused, 0 wrong'),
  });
});

test('a folder is scored as right, refused and wrong, and what cannot be scored is named', async () => {
  await Promise.all([
    label('all/none', '--none', at('blank.jpg'), at('puzzle.png')),
    label('all/told', '--game=unruly', '--as', PUZZLE.replace(':', 'dn:'), at('blank.jpg'), at('puzzle.png')),
  ]);
  mkdirSync(at('all/odd'));
  for (const name of ['bare.jpg', 'garbled.jpg']) writeFileSync(at(`all/odd/${name}`), await blankPicture());
  writeFileSync(at('all/odd/garbled.json'), '{"game": "gomoku", "rows": ["X.", "O"]}');
  writeFileSync(at('all/odd/short.jpg'), (await blankPicture()).subarray(0, 900));
  writeFileSync(at('all/odd/short.json'), '{"game": null}');

  const { status, json } = await tablehand(['score', '--json', at('all')]);
  expect(json.cases.map(({ verdict }) => verdict)).toEqual(['right', 'wrong', 'refused', 'right']);
  expect({ status, ...json }).toMatchObject({
    status: 1,
    right: 2,
    refused: 1,
    wrong: 1,
    unlabelled: ['odd/bare.jpg'],
  });
  expect(json.broken.map(({ error }) => error.message)).toEqual([
    'The label is invalid: rows: Expected a square board.',
    'The picture is damaged or cut short, or is stored in a way that cannot be read.',
  ]);
});

test('a folder with no case in it has no score', async () => {
  const { status, lines } = await tablehand(['score', '--json', at('nowhere'), mkdtempSync(at('empty'))]);
  expect([status, ...lines.map(({ error }) => error.code)]).toEqual([1, 'bad-input', 'bad-input']);
});

const board = (rows, hidden) => ({ game: 'gomoku', size: 3, rows, confidences: rows.map(() => [1, 1, 1]), hidden });
const BOARD = { game: 'gomoku', rows: ['XO.', '...', '..?'] };
const stick = (id, y) => ({ id, a: [0, y], b: [100, 100 - y] });
const pile = (sticks, top, bottom) => ({ game: 'sticks', sticks, crossings: [{ top, bottom }] });
const PILE = pile([stick(1, 0), stick(2, 100)], 1, 2);
const EMPTY_MARKS = Array(8).fill('........');

test.each([
  ['a board from another side', BOARD, board(['..X', '..O', 'O..']), 'right'],
  ['a board in a mirror', BOARD, board(['.OX', '...', '...']), 'wrong'],
  ['a stone that is said to be covered', BOARD, board(['.O.', '...', '...'], ['a3']), 'refused'],
  ['another game', BOARD, PILE, 'wrong'],
  ['sticks with other numbers', PILE, pile([stick(2, 3), stick(1, 98)], 2, 1), 'right'],
  ['a crossing the other way up', PILE, pile(PILE.sticks, 2, 1), 'wrong'],
  ['a stick too many', PILE, pile([...PILE.sticks, stick(3, 50)], 1, 2), 'wrong'],
  ['no marks', { game: 'unruly', id: PUZZLE, marks: EMPTY_MARKS }, { game: 'unruly', id: PUZZLE }, 'right'],
  [
    'a missed mark',
    { game: 'unruly', id: PUZZLE, marks: EMPTY_MARKS.with(0, '.B......') },
    { game: 'unruly', id: PUZZLE },
    'wrong',
  ],
])('%s', async (_, truth, reading, verdict) => {
  expect(await verdictOn(await asLabel(truth), reading)).toBe(verdict);
});

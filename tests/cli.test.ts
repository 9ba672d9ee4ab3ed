import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CLI, freePorts } from '../scripts/benchmarks/labs/private-lab.ts';
import { tablehand } from './support/cli.ts';
import { blankPicture, picturesOf, PUZZLE } from './support/photos.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
const file = (name, content) => {
  if (content !== undefined) writeFileSync(join(folder, name), content);
  return join(folder, name);
};
beforeAll(async () => {
  const { photo, screenshot } = await picturesOf();
  file('photo', photo);
  file('screenshot.png', screenshot);
  file('blank.jpg', await blankPicture());
});
afterAll(() => rmSync(folder, { recursive: true }));

test('a photo, a game ID and a matrix give one answer, and a bad input does not stop the rest', async () => {
  const matrix = (await tablehand(['read', '--format=log-solve', file('photo')])).stdout;
  const inputs = [
    file('photo'),
    file('gone.jpg'),
    PUZZLE,
    file('matrix.txt', Buffer.from(`\ufeff${matrix}`, 'utf16le')),
  ];
  const { status, lines, stderr } = await tablehand(['solve', '--json', ...inputs]);
  expect({ status, stderr }).toEqual({ status: 1, stderr: '' });
  expect(lines.map(({ input }) => input)).toEqual(inputs);
  expect(lines[0]).toMatchObject({ game: 'unruly', id: PUZZLE, width: 8, height: 8, ms: expect.any(Number) });
  expect(lines[0].gestures[0]).toEqual({ type: 'tap', x: 1.5, y: 0.5 });
  expect(lines[1].error.code).toBe('bad-input');
  for (const { solution, gestures } of lines.slice(2)) expect(lines[0]).toMatchObject({ solution, gestures });
});

test("a matrix on standard input is answered in log-solve's words", () => {
  const output = execFileSync(CLI, ['solve', '--format=log-solve', '-'], {
    input: '2 2\n-1 0\n-1 -1\n',
    encoding: 'utf8',
  });
  expect(output).toBe('1 0 \n0 1 \n\ndclick 1 1\nclick 2 1\ndclick 2 2\n');
});

test('the overlay shows each answer in its cell', async () => {
  const { json } = await tablehand(['solve', '--json', '--overlay', file('out.png'), file('screenshot.png')]);
  const pixels = await sharp(file('out.png')).greyscale().raw().toBuffer();
  const colourAt = (x, y) => {
    const level = pixels[(32 + 32 * y) * 288 + 32 + 32 * x];
    return level < 70 ? 'B' : level > 190 ? 'W' : '.';
  };
  expect(json.solution.map((row, y) => [...row].map((_, x) => colourAt(x, y)).join(''))).toEqual(json.solution);
});

test('each bad input gets one sentence, and the exit status is 1', async () => {
  const cases = [
    [file('fake.jpg', 'hello'), 'not a picture;'],
    [file('empty', ''), 'is empty'],
    [file('notes.txt', 'hello'), 'not a picture, a game ID, a link, a saved game, a typed Sudoku or a matrix'],
    [folder, 'a folder'],
    [file('blank.jpg'), 'No grid was found'],
    ['6x6:AAAzi', 'no solution: row 1 has three black cells together'],
    ['6x6:zl', 'more than one solution'],
  ];
  const { status, stdout, stderr } = await tablehand(['solve', ...cases.map(([input]) => input)]);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr.split('\n')).toEqual([...cases.map(([, reason]) => expect.stringMatching(`${reason}.*\\.$`)), '']);
});

test.each([
  ['no image', () => ['read', file('notes.txt', 'hello')], 'not a picture'],
  [
    'an overlay that cannot be written',
    () => ['solve', '--overlay', file('no/out.png'), file('screenshot.png')],
    'cannot be written .ENOENT: no such file',
  ],
  ['an overlay over its own photo', () => ['solve', '--overlay', file('photo'), file('photo')], 'replace the photo'],
])('%s gets one sentence and exit status 1', async (_name, args, reason) => {
  const { status, stdout, stderr } = await tablehand(args());
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(new RegExp(`^.*${reason}.*\\.\\n$`));
});

test.each(['play unruly', 'stop', 'reset', 'resume', 'status', 'watch'])(
  '%s without a broker says so',
  async (command) => {
    const [port] = await freePorts(1);
    const { status, stderr } = await tablehand(command.split(' '), { TABLEHAND_NATS_URL: `nats://127.0.0.1:${port}` });
    expect(status).toBe(1);
    expect(stderr).toMatch(/^Cannot reach NATS at .*"tablehand up".*\.\n$/);
  },
);

test.each([
  'solve',
  'solve --game chess x',
  'read --corners 1,2,3 x',
  'read --size big x',
  'solve --overlay out.png a b',
  'play unruly --seed -1',
  'play unruly --rule renju',
  'gomoku correct h8 green',
  'up --sim-speed fast',
  'juggle',
])('"%s" is wrong usage', async (command) => {
  expect(await tablehand(command.split(' '))).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/\w/),
  });
});

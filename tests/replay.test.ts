import { readdirSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { loadOpenCv } from '../lib/imaging/opencv.ts';
import { inspect } from '../services/vision/inspect.ts';
import { tablehand } from './support/cli.ts';
import { blankPicture } from './support/photos.ts';

const SAMPLES = readdirSync('tests/formats')
  .filter((name) => /^recording-.*\.zip$/.test(name))
  .map((name) => `tests/formats/${name}`);

let folder;
beforeAll(async () => void (folder = await mkdtemp(join(tmpdir(), 'tablehand-replay-'))));
afterAll(() => rm(folder, { recursive: true }));

async function put(name, bytes) {
  await mkdir(dirname(join(folder, name)), { recursive: true });
  await writeFile(join(folder, name), bytes);
  return join(folder, name);
}

const filesOf = (game) => unzipSync(readFileSync(`tests/formats/recording-1-${game}.zip`));
const firstFrameOf = (game) => Object.values(filesOf(game))[0];

/** A sample up to its first entry of the type `until`, and then changed. */
function edited(game, until, edit) {
  const files = filesOf(game);
  const recording = JSON.parse(strFromU8(files['recording.json']));
  recording.entries.length = recording.entries.findIndex(({ event }) => event.type === until) + 1;
  const find = (type) => recording.entries.find(({ event }) => event.type === type).event;
  edit({ recording, files, find, framePath: Object.values(recording.frames)[0] });
  return { ...files, 'recording.json': strToU8(JSON.stringify(recording)) };
}

describe('replay', () => {
  const refuse = (code, { recording, find }) =>
    (recording.entries.at(-1).event = { type: 'paused', reason: { code, message: 'No.' }, frame: find('seen').frame });
  const lines = {};
  let status;

  // One run for all, since starting takes longer than replaying.
  beforeAll(async () => {
    const blank = await blankPicture();
    const cases = {
      puzzle: edited('unruly', 'decided', ({ find }) => {
        find('seen').scene.corners[0][0] += 30;
        find('decided').decision.solution[0] = `?${find('decided').decision.solution[0].slice(1)}`;
      }),
      gomoku: edited('gomoku', 'chosen', ({ find }) => {
        find('board-seen').board.rows[0] = 'X........';
        find('chosen').analysis.forbidden = ['a2'];
      }),
      sticks: edited('sticks', 'pile-seen', ({ find }) => {
        const { sticks, crossings } = find('pile-seen').pile;
        sticks[2].b[0] += 60;
        crossings[0] = { top: crossings[0].bottom, bottom: crossings[0].top, confidence: 0.99 };
      }),
      nowRead: edited('unruly', 'seen', (parts) => refuse('unsure', parts)),
      stillRefused: edited(
        'unruly',
        'seen',
        (parts) => (refuse('no-grid', parts), (parts.files[parts.framePath] = blank)),
      ),
      nowRefused: edited('unruly', 'seen', ({ files, framePath }) => (files[framePath] = blank)),
      missing: edited('unruly', 'decided', ({ files, framePath }) => delete files[framePath]),
      newer: edited('unruly', 'seen', ({ recording }) => (recording.version = 2)),
      outside: edited('unruly', 'seen', ({ recording }) => (recording.frames.x = '../secret.jpg')),
      broken: edited('unruly', 'seen', ({ find }) => delete find('seen').scene),
      lacked: edited('unruly', 'seen', ({ find }) => (find('queued').game = 'draughts')),
      other: { 'notes.txt': strToU8('hello') },
    };
    const inputs = Object.fromEntries(SAMPLES.map((path) => [path, path]));
    for (const [name, files] of Object.entries(cases)) inputs[name] = await put(`${name}.zip`, zipSync(files));
    const short = edited('unruly', 'seen', () => undefined);
    for (const [path, bytes] of Object.entries(short)) await put(`unpacked/${path}`, bytes);
    inputs.unpacked = join(folder, 'unpacked');
    inputs.repacked = await put('repacked.zip', zipSync({ job: short }));
    inputs.cut = await put('cut.zip', readFileSync(SAMPLES[0]).subarray(0, 5000));
    inputs.photo = await put('photo.jpg', blank);

    const result = await tablehand(['replay', '--json', ...Object.values(inputs)]);
    Object.keys(inputs).forEach((name, at) => (lines[name] = result.lines[at]));
    status = result.status;
  });
  const detailsOf = (name) => lines[name].findings.map(({ result, detail }) => `${result}: ${detail}`);

  test.each([...SAMPLES, 'stillRefused', 'unpacked', 'repacked'])('%s opens, and comes out as it did', (name) => {
    expect(lines[name]).toMatchObject({ different: 0, missing: 0 });
    expect(lines[name].same).toBeGreaterThan(0);
  });

  test.each([
    ['puzzle', [/^different: A corner lies .* px/, /^different: Solution: row 1, column 1 was \? and is now [BW]/]],
    ['gomoku', [/^different: a9 was X and is now \./, /^different: The forbidden points were a2/]],
    ['sticks', [/^different: No longer found there: stick 3\. It finds 1 stick .* No longer seen: \d on \d/, /./]],
    ['nowRead', [/^different: It was refused as unsure, and is now read as 6x6:/]],
    ['nowRefused', [/^different: It now fails \(no-grid\)/]],
    ['missing', [/^missing/, /^same/]],
  ])('what has changed is named: %s', (name, patterns) => {
    expect(detailsOf(name)).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
    expect(status).toBe(1);
  });

  test('of a game that is not installed says that it can check nothing', () => {
    expect(lines.lacked).toMatchObject({
      game: 'draughts',
      findings: [],
      unchecked: expect.stringMatching(/not installed/),
    });
  });

  test.each([
    ['newer', 'unsupported', 'version 2'],
    ['outside', 'bad-input', 'frames.x'],
    ['broken', 'bad-input', '"seen" is invalid'],
    ['other', 'bad-input', 'no recording.json'],
    ['cut', 'bad-input', 'cut short'],
    ['photo', 'bad-input', 'not a recording'],
  ])('a bad file is refused with its cause: %s', (name, code, words) => {
    expect(lines[name].error).toEqual({ code, message: expect.stringContaining(words) });
  });
});

test('the stages of a pile are drawn for the area that its job read', async () => {
  const { area } = JSON.parse(strFromU8(filesOf('sticks')['recording.json'])).entries[2].event;
  await loadOpenCv();
  const bytes = Buffer.from(firstFrameOf('sticks'));
  const { attempts } = await inspect(bytes, { game: 'sticks', corners: area }, (jpeg) => sharp(jpeg).metadata());
  const [{ found, stages }] = attempts;
  expect(found).toContain('3 sticks with 1 crossing');
  const [threshold, lines, strips, crossings] = stages.map(({ frame }) => frame);
  expect(threshold.width).toBeLessThan(1280);
  expect([lines.width, strips.height, crossings.width]).toEqual([threshold.width, 3 * 40, 1280]);
});

test('read --debug draws the stages that a reading reached, and changes no result', async () => {
  const half = await sharp(firstFrameOf('gomoku')).extract({ left: 0, top: 0, width: 800, height: 330 }).toBuffer();
  const photos = [
    await put('a/seen.jpg', firstFrameOf('gomoku')),
    await put('b/seen.jpg', half),
    await put('text.jpg', 'hello'),
  ];
  const stale = await put('stages/seen-2.board-4-classes.png', 'of an earlier reading');
  const { lines } = await tablehand(['read', '--json', '--game=gomoku', '--debug', dirname(stale), ...photos]);
  expect(lines.map(({ size, error }) => size ?? error.code)).toEqual([9, 'no-grid', 'not-an-image']);
  expect(readdirSync(dirname(stale)).sort()).toEqual([
    'seen-2.board-1-threshold.png',
    'seen-2.board-2-grid.png',
    'seen-2.stages.txt',
    'seen.board-1-threshold.png',
    'seen.board-2-grid.png',
    'seen.board-3-rectified.png',
    'seen.board-4-classes.png',
    'seen.stages.txt',
  ]);
  expect(await readFile(join(folder, 'stages/seen.stages.txt'), 'utf8')).toContain('4 black (X), 3 white (O)');
  expect(await readFile(join(folder, 'stages/seen-2.stages.txt'), 'utf8')).toContain('they were turned down');

  // e5 is black and d4 white; the view is 10.8 squares wide, with a margin of 1.4.
  const { data, info } = await sharp(join(folder, 'stages/seen.board-3-rectified.png'))
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const px = (place) => Math.round(((place + 1.4) * info.width) / 10.8);
  const levelAt = (column, row) => data[(px(row) * info.width + px(column)) * info.channels];
  expect([levelAt(4, 4) < 80, levelAt(3, 5) > 150]).toEqual([true, true]);
});

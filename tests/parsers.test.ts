// Whatever it is given, a parser ends with a result or a Failure. The notations' own tests sit beside them.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { parseRecording } from '../contracts/jobs/recording.ts';
import { Failure } from '../contracts/messages/failure.ts';
import { parseCoordinates, printCoordinates } from '../games/gomoku/rules/formats/gomocup.ts';
import { Brain } from '../games/gomoku/think/protocol/brain.ts';
import { Engine } from '../games/gomoku/think/engine.ts';
import { EXAMPLES } from '../games/puzzles/bench/samples.ts';
import { puzzleNames } from '../games/puzzles/schemas/names.ts';
import { parsePuzzle } from '../games/puzzles/think/text-formats.ts';
import sticks from '../games/sticks/show/terminal/offline.ts';
import { decodePicture } from '../lib/imaging/picture.ts';
import { loadProfile } from '../lib/machine/profile.ts';
import { decodeText } from '../lib/system/text.ts';
import { openRecording } from '../services/cli/replay/open.ts';
import { wordIn } from '../services/simulator/machine/firmware.ts';
import { ERROR, parseBlock } from '../services/simulator/machine/grbl-block.ts';
import { damaged, outcomeOf } from './support/damage.ts';
import '../games/puzzles/think/solve.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
afterAll(() => rmSync(folder, { recursive: true }));
function file(content) {
  writeFileSync(join(folder, 'file'), content);
  return join(folder, 'file');
}

const byte = fc.nat(255);
const among = (...pieces) => fc.constantFrom(...pieces);
const manifestOf = (game) => unzipSync(readFileSync(`tests/formats/recording-1-${game}.zip`))['recording.json'];

/** `check` sees each result. Both results and refusals must occur, or the damage is too light or too heavy. */
async function readsOrRefuses(inputs, parse, check, numRuns = 100) {
  const outcomes = new Set();
  const property = fc.asyncProperty(inputs, async (input) => {
    const outcome = await outcomeOf(() => parse(input));
    outcomes.add(outcome instanceof Failure);
    if (!(outcome instanceof Failure)) check(outcome);
  });
  await fc.assert(property, { numRuns });
  expect(outcomes.size).toBe(2);
}

test('text is decoded as it was saved', () => {
  const utf16 = (text) => Buffer.from(text, 'utf16le');
  const encodings = among(Buffer.from, utf16, (text) => utf16(text).swap16());
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), encodings, among('', '\ufeff'), (rest, encode, mark) => {
      expect(decodeText(encode(`${mark}h8${rest}`))).toBe(`h8${rest}`);
    }),
  );
});

test('a game ID means the same with capitals before the colon, and spaces beside it and its commas', () => {
  const examples = puzzleNames().flatMap((game) => EXAMPLES[game].map((id) => [game, id]));
  fc.assert(
    fc.property(among(...examples), among('', ' ', '\t'), among('', '\r\n'), ([game, id], gap, end) => {
      // Black Box and Guess tell m from M.
      const head = ['blackbox', 'guess'].includes(game) ? /^/ : /^[^:]*/;
      const typed = id.replace(head, (letters) => letters.toUpperCase()).replace(/[:,]/g, `${gap}$&${gap}`);
      expect(parsePuzzle(end + typed + end, game).id).toBe(id);
    }),
  );
});

test('a puzzle of no named game is recognised or refused', async () => {
  const texts = ['2 2\n-1 0\n-1 -1\n', EXAMPLES.unruly[0], EXAMPLES.fifteen[1], EXAMPLES.tents[0]];
  const inputs = fc.oneof(...texts.map((text) => damaged(text, among(...'01x:,- \naB'))));
  await readsOrRefuses(inputs, parsePuzzle, (puzzle) => expect(parsePuzzle(puzzle.id, puzzle.game)).toEqual(puzzle));
});

test('a rig profile is refused, or else reads the same when it is written out', async () => {
  const load = (yaml) => loadProfile({ profile: file(yaml) });
  const yaml = readFileSync('infra/rigs/grbl-plotter.yaml', 'utf8');
  const inputs = damaged(yaml, among(...':-[]{}&*#"\t\n 09', 'null', '.inf'));
  await readsOrRefuses(inputs, load, (profile) => expect(load(stringify(profile))).toEqual(profile), 30);
});

const JSON_PIECES = among(...'0123456789-.,"[]{}', 'e9', 'null');

test("a recording's manifest is refused, or else reads the same when it is written out", async () => {
  await readsOrRefuses(damaged(strFromU8(manifestOf('gomoku')), JSON_PIECES), parseRecording, (recording) =>
    expect(parseRecording(JSON.stringify(recording))).toEqual(recording),
  );
});

test('a damaged ZIP is opened or refused', async () => {
  const zip = Buffer.from(zipSync({ 'recording.json': manifestOf('sticks') }));
  // Overwritten, since a byte more or less spoils every ZIP alike. The directory is at the end.
  const inputs = fc.tuple(fc.noBias(fc.nat(120)), byte).map(([back, value]) => zip.with(-1 - back, value));
  const open = (bytes) => openRecording(file(bytes));
  await readsOrRefuses(inputs, open, ({ recording }) => expect(recording.entries).toHaveLength(4), 40);
});

test('a pile is planned or refused, and only numbers and colours reach its graph', async () => {
  const { pile } = JSON.parse(strFromU8(manifestOf('sticks'))).entries[2].event;
  const dot = join(folder, 'pile.dot');
  const inputs = damaged(JSON.stringify(pile, null, 4), JSON_PIECES);
  const line =
    /^(digraph pile \{|\}| {2}node .*| {2}\d+ -> \d+.*| {2}\d+ \[label="\d+\\nturn \d", color="#\w{6}", \w+=\w+\];)$/;
  const check = ({ fields }) => {
    expect(fields.order).toHaveLength(fields.sticks.length);
    for (const written of readFileSync(dot, 'utf8').trimEnd().split('\n')) expect(written).toMatch(line);
  };
  await readsOrRefuses(inputs, (text) => sticks.text.solve(text, { dot }, '-'), check);
});

test.each(['jpeg', 'png', 'tiff'])('a damaged %s is decoded or refused', async (format) => {
  const create = { width: 16, height: 16, channels: 3, background: 'tan' };
  const whole = await sharp({ create }).toFormat(format).toBuffer();
  const inputs = fc.oneof(fc.constant(whole), { arbitrary: damaged(whole, byte), weight: 5 });
  const check = ({ width, height, rgb }) => expect(rgb).toHaveLength(3 * width * height);
  await readsOrRefuses(inputs, (bytes) => decodePicture(bytes, 50), check, 30);
});

test("the simulator reads G-code's numbers as they were printed, and gives any line a block or an error", () => {
  const mm = fc.integer({ min: -999_999, max: 999_999 }).map((count) => count / 1000);
  fc.assert(
    fc.property(mm, mm, damaged('G1X10.5Y-3F600', among(...'GMXP019.-+ ')), (x, y, other) => {
      const line = `G1X${x}Y${y}`;
      expect([wordIn(line, 'X'), parseBlock(line).values.get('Y')]).toEqual([x, y]);
      const block = parseBlock(other);
      if (typeof block === 'number') expect(Object.values(ERROR)).toContain(block);
      else expect([...block.values.values()].every(Number.isFinite)).toBe(true);
    }),
  );
});

test('Gomocup coordinates are read as they were printed', () => {
  fc.assert(
    fc.property(fc.record({ column: fc.nat(14), row: fc.nat(14) }), (point) => {
      expect(parseCoordinates(printCoordinates(point, 15), 15)).toEqual(point);
    }),
  );
});

test("the engine answers any talk in the protocol's words, a line each", () => {
  const engine = new Engine();
  const talk = 'START 9|BEGIN|TURN 1,1|TAKEBACK 1,1|INFO rule 4|BOARD|1,1,1|2,2,2|DONE|RECTSTART 9,9|TURN 3,3';
  const answer = /^(OK|\d+,\d+|(ERROR|UNKNOWN) (?!.*(undefined|NaN|not a function)).*\.)$/;
  fc.assert(
    fc.property(damaged(talk, among(...'|, -019x\r\0')), (lines) => {
      const brain = new Brain(engine, { level: 5 });
      for (const line of ['INFO max_node 1', ...lines.split('|')]) {
        for (const said of brain.hear(line)) expect(said).toMatch(answer);
      }
    }),
    { numRuns: 40 },
  );
});

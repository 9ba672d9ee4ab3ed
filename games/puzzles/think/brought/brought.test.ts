import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { seededRandom } from '../../../../lib/geometry/random.ts';
import { playedOf } from '../../bench/played-puzzle.ts';
import { EXAMPLES } from '../../bench/samples.ts';
import { NOTATIONS } from '../../rules/notations.ts';
import { puzzleNames } from '../../schemas/names.ts';
import { programOf } from '../../simulate/puzzle-app.ts';
import { codeOf } from '../../tests/outcome.ts';
import { parsePuzzle } from '../text-formats.ts';
import { unwrap } from './index.ts';

const WEB = 'https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js';
const brought = (text, game) => unwrap(text, game, 60_000);

function savedBy(game, id) {
  const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  execFileSync(programOf(game), ['--generate', '1', '--save', join(folder, 'game'), id]);
  return readFileSync(join(folder, 'game0'), 'utf8');
}

test.each([
  `${WEB}/solo.html#2x2:a1d2b3d3a`,
  `<${WEB}/solo.html?x=1#2x2%3Aa1d2b3d3a>\n`,
  'example.org/puzzles/solo.html#2x2:a1d2b3d3a',
  'sgtpuzzles:solo:2x2:a1d2b3d3a',
])('%s names its game and its puzzle', (link) => {
  expect(brought(link)).toEqual({ game: 'solo', text: '2x2:a1d2b3d3a' });
});

test('a seed ID gives the puzzle that the app would save, with a note on versions', () => {
  const saved = brought(savedBy('solo', '3x3db#12345'));
  for (const text of ['3x3db#12345', `${WEB}/solo.html#3x3db%2312345`]) {
    const dealt = brought(text);
    expect(parsePuzzle(dealt.text, dealt.game)).toEqual(parsePuzzle(saved.text, saved.game));
    expect(dealt.notes).toEqual([expect.stringMatching(/version \d+/)]);
  }
});

test("a saved game's moves are owned up to, unless they were undone or the game was restarted", () => {
  const fresh = savedBy('lightup', '7x7#1').replaceAll('\n', '\r\n');
  const after = (steps, position) => brought(fresh.replace('STATEPOS:1:1', `STATEPOS:1:${position}`) + steps).notes;
  const moves = 'MOVE    :4:L0,0\nMOVE    :4:L1,1\n';
  expect(brought(fresh)).toMatchObject({ game: 'lightup', notes: [] });
  expect(brought(`Here is my game:\n${fresh}`)).toEqual(brought(fresh));
  expect(after(moves, 3)).toEqual([expect.stringContaining('has 2 moves')]);
  expect(after(moves, 1)).toEqual([]);
  expect(after(`${moves}RESTART :1:a\n`, 4)).toEqual([]);
  expect(() => brought(fresh.slice(0, fresh.indexOf('DESC') + 20))).toThrow('damaged');
  expect(() => brought(fresh + fresh)).toThrow('one at a time');
});

test.each([
  [`${WEB}/solo.html`, undefined, 'by game ID'],
  ['https://example.org/sudoku.png', undefined, 'downloads nothing'],
  [`${WEB}/solo.html#2x2:a1d2b3d3a`, 'keen', 'of solo, not of keen'],
  ['4de#1', undefined, /could be of keen or .*--game/],
  ['2x2k#1', undefined, 'does not tell'],
  ['1dn#1', 'keen', 'cannot deal this seed ID (Grid size must be'],
  ['3000x3000#1', 'range', 'too large'],
])('%s as %s is refused', (text, game, cause) => expect(() => brought(text, game)).toThrow(cause));

test('a seed ID that the app would work on for ages is given up', () => {
  expect(codeOf(() => unwrap('5x5du#1', 'solo', 200))).toBe('timeout');
});

const withMoves = (saved, moves) =>
  saved.replace('STATEPOS:1:1', `STATEPOS:${String(moves.length + 1).length}:${moves.length + 1}`) +
  moves.map((move) => `MOVE    :${move.length}:${move}\n`).join('');

test.each(puzzleNames().filter((game) => NOTATIONS.get(game).readMove))('a saved %s goes on from its moves', (game) => {
  const progress = { share: 0.6, mistakeRate: 0.1, noteRate: 0.5, pencilRate: 0.5 };
  const { moves, marks } = playedOf(game, EXAMPLES[game][0], progress, seededRandom(1));
  const saved = brought(withMoves(savedBy(game, EXAMPLES[game][0]), moves));
  expect(saved.marks).toEqual(marks.map((row) => row.replaceAll('*', '.')));
  expect(saved.notes).toEqual([expect.stringContaining('goes on from there')]);
});

test('later moves replace earlier ones, and one that is not understood sends the answer back to the beginning', () => {
  const after = (...moves) => withMoves(savedBy('solo', '2x2:a1d2b3d3a'), moves);
  expect(brought(after('R0,0,3', 'R2,0,4', 'R0,0,2', 'R2,0,0')).marks).toEqual(['2...', '....', '....', '....']);
  for (const odd of ['R4,0,1', 'R0,0,5', 'S2,1,4,3']) {
    const notes = [expect.stringContaining('from the beginning')];
    expect(brought(after('R0,0,2', odd))).toMatchObject({ marks: undefined, notes });
  }
  expect(() => brought(after('R0,0,2').replace(/MOVE.*/, ''))).toThrow('moves are missing');
});

// What the command reads as text, and what it lets reach a terminal.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { tablehand } from './support/cli.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
afterAll(() => rmSync(folder, { recursive: true }));
function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const HOSTILE = 'a\x1b]0;title\x07\x9b2J\x7f\u202e\rb';
const CONTROL = /(?!\n)[\p{Cc}\p{Bidi_Control}]/u;

test('a record is read in the character set that it declares', async () => {
  const record = Buffer.from('(;CA[Shift_JIS]EV[\x95\\]SZ[19];B[aa];W[tt];B[ba];W[];B[ca];W[];B[da];W[])', 'latin1');
  const { json } = await tablehand(['solve', '--json', file('game.sgf', record)]);
  expect(json).toMatchObject({ size: 19, move: 'e19' });
});

test("control characters reach the terminal from no heading, error or JSON, and a name's line break makes no line", async () => {
  const named = file(`${HOSTILE}\nc`, 'h8');
  const solve = ['solve', '--max-nodes=1', named, file('rule.sgf', `(;RU[${HOSTILE}])`)];
  const [text, json, usage] = await Promise.all(
    [solve, [...solve, '--json'], ['solve', `--${HOSTILE}`, 'h8']].map((args) => tablehand(args)),
  );
  expect(text.stdout).toContain('a ]0;title  2J   b c\ngomoku 15x15');
  expect(text.stderr).toContain('unknown rule');
  expect(json.lines[0].input).toBe(named);
  expect(usage.stderr).toContain('unknown option');
  for (const { stdout, stderr } of [text, json, usage]) expect(stdout + stderr).not.toMatch(CONTROL);
});

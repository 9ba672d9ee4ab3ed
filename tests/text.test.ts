// What the command reads as text, and what it lets reach a terminal.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { CLI } from '../scripts/benchmarks/labs/private-lab.ts';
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
  const solve = ['solve', '--max-nodes=1', named, file('rule.sgf', '(;RU[\x1b\x9b2J\x7f])')];
  const [text, json, usage] = await Promise.all(
    [solve, [...solve, '--json'], ['solve', `--${HOSTILE}`, 'h8']].map((args) => tablehand(args)),
  );
  expect(text.stdout).toContain('a ]0;title  2J   b c\ngomoku 15x15');
  expect(text.stderr).toContain('unknown rule');
  expect(json.lines[0].input).toBe(named);
  expect(usage.stderr).toContain('unknown option');
  for (const { stdout, stderr } of [text, json, usage]) expect(stdout + stderr).not.toMatch(CONTROL);
});

test.each(['utf8', 'utf16le'])(
  'the engine answers each short line in %s, and hears a stop as it thinks',
  async (encoding) => {
    const engine = spawn(CLI, ['engine'], { stdio: ['pipe', 'pipe', 'inherit'] });
    onTestFinished(() => void engine.kill());
    const answers = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();
    async function ask(text) {
      engine.stdin.write(text, encoding);
      return (await answers.next()).value;
    }
    expect(await ask('\ufeffSTART 15\r')).toBe('OK');
    expect(await ask('INFO timeout_turn 2000000\nRESTART\nBOARD\n7,7,2\n8,6,1\n9,9,2\nDONE\n')).toBe('OK');
    expect(await ask('yxstop\n')).toMatch(/^\d+,\d+$/);
    expect(await ask('RESTART\n')).toBe('OK');
  },
);

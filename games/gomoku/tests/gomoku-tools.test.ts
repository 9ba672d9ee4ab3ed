import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { CLI } from '../../../scripts/benchmarks/labs/private-lab.ts';
import { parseGame } from '../rules/formats/formats.ts';
import { rate } from '../tools/engine/elo.ts';
import { randomWeights } from '../tools/engine/fit.ts';
import { ladder } from '../tools/engine/ladder.ts';
import { runMatch } from '../tools/engine/protocol-match.ts';
import { selfPlay } from '../tools/engine/self-play.ts';
import { train } from '../tools/engine/train.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('a score becomes an Elo difference, whose interval narrows with more games', () => {
  const pairs = (count) => Array.from({ length: count }, (_, index) => [1, 0.5][index % 2]);
  expect(rate(pairs(20))).toMatchObject({ score: 0.75, elo: 191, eloLow: 91, eloHigh: 291 });
  expect(rate(pairs(2000))).toMatchObject({ elo: 191, eloLow: 181, eloHigh: 201 });
  expect(rate(Array(25).fill(1))).toEqual({ score: 1, elo: null, eloLow: 325, eloHigh: null });
});

const openings = join(folder, 'openings.txt');
writeFileSync(openings, '\ufeffh11 f12 c4\r\n\r\n');
const TERMS = { openings, seed: 1, size: 15, rule: 'renju', timeMs: 1, graceMs: 20_000, format: 'sgf' };

test('two engines play each opening with both colours, and the games are saved', async () => {
  const save = join(folder, 'games');
  const result = await runMatch(`"${CLI}" engine`, `"${CLI}" engine --level 1`, { ...TERMS, firstNodes: 2000, save });
  expect(result).toMatchObject({ games: 2, wins: 2, wonByFault: 0 });
  const games = readdirSync(save).map((name) => parseGame(readFileSync(join(save, name), 'utf8')));
  expect(games.map(({ rule, outcome }) => `${rule} ${outcome}`)).toEqual(['renju black', 'renju white']);
});

const answering = (move) => `sh -c 'while read c _; do case $c in *START) echo OK;; DONE|TURN) ${move};; esac; done'`;

test.each([
  ['plays on a stone', 'echo 7,4', 20_000],
  ['reports an error', 'echo ERROR no', 20_000],
  ['ends', 'exit', 20_000],
  ['stays silent', ':', 300],
])('an engine that %s loses by a fault', async (_name, move, secondTimeMs) => {
  const terms = { ...TERMS, timeMs: 20_000, secondTimeMs, graceMs: 1 };
  expect(await runMatch(answering('echo 0,0'), answering(move), terms)).toMatchObject({ wins: 2, wonByFault: 2 });
});

// The higher levels owe their lead to more nodes than a test can spare; `scripts/gomoku levels` measures them.
test('the lower levels each beat the one below', async () => {
  const rungs = await ladder({
    pairs: 20,
    nodes: 1000,
    seed: 1,
    only: ['novice', 'learner', 'casual', 'keen', 'club'],
  });
  expect(rungs).toHaveLength(5);
  for (const { level, score } of rungs) expect(score, `level ${level}`).toBeGreaterThan(0.5);
});

test('training keeps weights that win their match, and leaves the file alone when they lose', async () => {
  const [games, fresh, shipped] = ['games.jsonl', 'fresh.bin', 'shipped.bin'].map((name) => join(folder, name));
  selfPlay(games, { games: 120, nodes: 100, seed: 1 });
  const options = { epochs: 5, pairs: 5, nodes: 100, seed: 1 };

  writeFileSync(fresh, randomWeights(seededRandom(1)));
  const untrained = readFileSync(fresh);
  const { kept, losses } = await train([games], { ...options, weights: fresh, rate: 0.02 });
  expect(losses.after.policy).toBeLessThan(losses.before.policy - 0.5);
  expect([kept, readFileSync(fresh).equals(untrained)]).toEqual([true, false]);

  copyFileSync('games/gomoku/think/weights.bin', shipped);
  expect(await train([games], { ...options, epochs: 1, weights: shipped, rate: 5 })).toMatchObject({ kept: false });
  expect(readFileSync(shipped).equals(readFileSync('games/gomoku/think/weights.bin'))).toBe(true);
});

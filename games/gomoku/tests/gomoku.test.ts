// Gomoku from the outside: the command line and the solver service.
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { endProcess } from '../../../lib/system/programs.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import { CLI } from '../../../scripts/benchmarks/labs/private-lab.ts';
import { connectBus, eventually, privateBroker } from '../../../tests/support/broker.ts';
import { Searches } from '../../../tests/support/built-solver.ts';
import { tablehand } from '../../../tests/support/cli.ts';
import { solvePuzzle } from '../../puzzles/subjects.ts';
import { parseGame } from '../rules/formats/formats.ts';
import { MoveRequest } from '../schemas/messages.ts';
import { chooseMove } from '../subjects.ts';
import think from '../think/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'tablehand-'));
afterAll(() => rmSync(folder, { recursive: true }));
const file = (name, content) => (writeFileSync(join(folder, name), content), join(folder, name));

const OPEN_THREE = 'h8 a1 i8 a3 j8 f8';
const QUIET = ['h11', 'f12', 'c4'];

describe('the command line', () => {
  test('each format gives one answer, and each bad input its own error', async () => {
    const inputs = [
      OPEN_THREE,
      file('game.sgf', Buffer.from('\ufeff(;GM[4];B[hh];W[ao];B[ih];W[am];B[jh];W[fh])\r\n', 'utf16le')),
      file('game', '\ufeffPiskvorky 15x15, 11:11, 0\r\n8,8,0\r\n1,15,0\r\n9,8,0\r\n1,13,0\r\n10,8,0\r\n6,8,0\r\n'),
      'h8 h8',
      `${OPEN_THREE} k8 g8 l8`,
      'gone.sgf',
      '(;SZ[30])',
    ];
    const { status, lines } = await tablehand(['solve', '--json', ...inputs]);
    const answer = { game: 'gomoku', size: 15, toMove: 'black', move: 'k8', winIn: 3, line: ['k8', 'g8', 'l8'] };
    for (const line of lines.slice(0, 3)) expect(line).toMatchObject(answer);
    expect(lines.slice(3).map(({ error }) => error.code)).toEqual([
      'illegal-move',
      'game-over',
      'bad-input',
      'unsupported',
    ]);
    expect(status).toBe(1);
  });

  test('the rule, the size and the limit on nodes are obeyed', async () => {
    const flags = '--game gomoku --rule renju --size 11 --max-nodes 200 --json'.split(' ');
    const { lines } = await tablehand(['solve', ...flags, 'f8 a1 g8 a3 h7 k1 h6 k3', '', 'hello']);
    expect(lines[0]).toMatchObject({ size: 11, forbidden: ['h8'], nodes: 200 });
    expect(lines[1]).toMatchObject({ move: 'f6', forbidden: [] });
    expect(lines[2].error.message).toMatch('"hello" is not a point');
  });

  test('the answer is drawn, or written as a game', async () => {
    expect((await tablehand(['solve', OPEN_THREE])).stdout).toMatch(/ 8 [. ]+O \. X X X \* .*Black plays k8 and wins/s);
    const { stdout } = await tablehand(['solve', '--format=psq', OPEN_THREE]);
    expect(parseGame(stdout)).toEqual(parseGame(`${OPEN_THREE} k8`));
  });

  test('the engine answers on standard output, in whatever encoding it is asked, until END', () => {
    const input = Buffer.from('\ufeffSTART 20\r\nBEGIN\r\nEND\r\nABOUT\r\n', 'utf16le');
    expect(execFileSync(CLI, ['engine'], { input, encoding: 'utf8' })).toBe('OK\n10,10\n');
  });
});

describe('the solver', () => {
  test('it keeps answering during a search, and a cancelled search frees its thread', async () => {
    const broker = await privateBroker();
    await broker.start();
    const solver = spawn(CLI, ['solver', `--nats-url=${broker.url}`, '--solver-threads=2'], { stdio: 'ignore' });
    const bus = await connectBus(broker.url);
    onTestFinished(async () => {
      await Promise.all([bus.close(), endProcess(solver)]);
      await broker.close();
    });
    const choose = (request, options) => bus.call(chooseMove, {}, request, options);
    const moves = OPEN_THREE.split(' ');
    await eventually(async () => expect(await choose({ moves })).toMatchObject({ move: 'k8', winIn: 3 }));

    const giveUp = new AbortController();
    const searchLong = () =>
      choose({ moves: QUIET, budgetMs: 25_000 }, { signal: giveUp.signal }).catch(() => 'gave up');
    const searches = [searchLong()];
    const soon = { deadlineMs: 15_000 };
    const { decision } = await bus.call(solvePuzzle, {}, { puzzle: { game: 'unruly', id: '2x2:Ad' } }, soon);
    expect(decision.solution).toHaveLength(2);
    await expect(choose({ moves: ['h8', 'h8'] }, soon)).rejects.toMatchObject({ code: 'illegal-move' });

    searches.push(searchLong());
    giveUp.abort();
    expect(await Promise.all(searches)).toEqual(['gave up', 'gave up']);
    expect(await choose({ moves }, soon)).toMatchObject({ move: 'k8' });
  });

  async function nodesPondered(hasFreeCore, waitMs) {
    const logged = [];
    const log = { debug: (_message, { nodes }) => logged.push(nodes), warning: (message) => logged.push(message) };
    const searches = new Searches({ threads: 2, ponderMs: 600_000, log, hasFreeCore: () => hasFreeCore });
    onTestFinished(() => searches.close());
    const asking = { envelope: { rig: 'a' }, signal: new AbortController().signal, deadlineMs: 30_000 };
    const choose = (moves) =>
      searches.run(think.tasks[0], MoveRequest.parse({ moves, maxNodes: 1000, budgetMs: 20_000 }), asking);
    const { line } = await choose(QUIET);
    await sleep(waitMs);
    await choose([...QUIET, ...line.slice(0, 2)]);
    return logged;
  }

  test("it thinks on the opponent's time only when a core is free, and stops for the next request", async () => {
    expect(await nodesPondered(false, 0)).toEqual([]);
    const logged = await nodesPondered(true, 300);
    expect(logged).toEqual([expect.any(Number)]);
    expect(logged[0]).toBeGreaterThan(0);
  });
});

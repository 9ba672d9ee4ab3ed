// Round robins on a whole lab: programs that fail in each way, crashes of the lab, and the files that come out.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { moveQuestion } from '../../games/gomoku/questions.ts';
import { Lab } from '../../lib/kit/client.ts';
import { endProcess } from '../../lib/system/programs.ts';
import { CLI, launch, run, startPrivateLab } from '../../scripts/benchmarks/labs/private-lab.ts';
import { until } from '../../scripts/benchmarks/labs/waits.ts';
import { tablehand } from '../support/cli.ts';
import { pidOf } from '../support/processes.ts';

/** No game here may be lost to a slow computer, unless a test means it to be. */
const PATIENT = { settings: { size: 9 }, clock: { totalMs: 600_000 }, patienceS: 600 };

let lab, restarted, client;
beforeAll(async () => {
  lab = await startPrivateLab(['--sim-speed=100', '--sim-failed-picks=0', '--sim-camera-resolution=960x720']);
  client = new Lab({ url: lab.consoleUrl });
});
afterAll(async () => {
  if (restarted) await endProcess(restarted.child, 30_000);
  await lab.close();
});

const cli = (...args) => tablehand(args, { TABLEHAND_NATS_URL: lab.natsUrl, TABLEHAND_DATA_DIR: lab.dataDir });
const fetchText = async (path) => (await fetch(`${lab.consoleUrl}/api/${path}`)).text();
const entriesOf = async (job) => JSON.parse(await fetchText(`jobs/${job}/history`)).steps.map(({ event }) => event);

/** Black fills the first row and white the third, so black wins with the ninth move. */
const inARow = ({ colour, moves }) => ({ move: 'cdefg'[moves.length >> 1] + (colour === 'black' ? 4 : 6) });

async function enter(tournament, program, answer, name = program) {
  await client.enter(tournament, { program, name });
  const ended = new AbortController();
  const serving = client.serve(program, moveQuestion, answer, { signal: ended.signal });
  onTestFinished(() => (ended.abort(), serving));
  const hasJoined = ({ entrants }) => entrants.find((each) => each.program === program).isJoined;
  await until(60_000, `${program} to join`, async () => hasJoined(await client.tournament(tournament)));
}

const playOut = (name) => client.startTournament(name).then(() => client.waitForTournament(name));

test('whoever cheats, fails or never comes loses, and odd names stay text in every file', async () => {
  const names = ['=cmd|"/c calc"!A1', '007', 'two\r\nlines, ]\\ "é"', 'Absent'];
  await client.createTournament('odd', 'gomoku', { ...PATIENT, patienceS: 1 });
  await enter('odd', 'fair', inARow, names[0]);
  await enter('odd', 'cheat', () => ({ move: 'z25' }), names[1]);
  await enter('odd', 'broken', (game) => (game.moves.length < 2 ? inARow(game) : {}), names[2]);
  await client.enter('odd', { program: 'absent', name: names[3] });
  const { standings, games } = await playOut('odd');
  expect(standings.map(({ name, points, forfeited }) => [name, points, forfeited])).toEqual([
    [names[0], 6, 0],
    [names[2], 4, 2],
    [names[1], 2, 4],
    [names[3], 0, 6],
  ]);

  const script = 'import csv, io, json, sys; text = sys.stdin.buffer.read().decode("utf-8-sig")\n'.concat(
    'print(json.dumps(list(csv.DictReader(io.StringIO(text, newline="")))))',
  );
  const rowsIn = async (input) => JSON.parse((await run('python3', ['-c', script], { input })).stdout);
  const table = (await cli('tournament', 'show', 'odd', '--csv')).stdout;
  expect((await rowsIn(table)).map(({ name }) => name)).toEqual([`'${names[0]}`, names[2], "'007", 'Absent']);
  expect(`\uFEFF${await fetchText('tournaments/odd/standings.csv')}`).toBe(table);
  expect(await rowsIn(await fetchText('tournaments/odd/games.csv'))).toHaveLength(12);

  const { job } = games.find(({ players }) => String(players) === '2,0');
  const sgf = await fetchText(`jobs/${job}/game.sgf`);
  expect(sgf).toContain('PB[two\r\nlines, \\]\\\\ "é"]');
  expect(sgf).toContain('RE[W+F]');
  expect(JSON.parse(await fetchText('jobs?rig=virtual-board')).totals).toMatchObject({ jobs: 6, finished: 6 });
});

test('a program that thinks for ever loses on time to the engine, by the commands', async () => {
  await cli('tournament', 'new', 'timed', 'gomoku', '--set=size=9', '--clock=0.2', '--meetings=1', '--patience=600');
  await cli('tournament', 'enter', 'timed', '--level=1');
  let wake;
  const silence = new Promise((resolve) => (wake = resolve));
  await enter('timed', 'hangs', () => silence);
  const { stdout, status } = await cli('tournament', 'start', 'timed');
  wake({});
  expect(status).toBe(0);
  expect(stdout).toMatch(/^1 +1 +1 +0 +0 +0 +15\d\d ±\d+ +Tablehand level 1$/m);
  expect((await client.tournament('timed')).games).toMatchObject([{ points: [1, 0], forfeit: 'slow-program' }]);
});

test('it goes on in mid-game after the planner is killed, and then the broker and the whole lab with it', async () => {
  const { pid } = lab.process;
  const victims = [() => pidOf({ pid }, 'planner'), () => brokerOf(pid)];
  async function killing(game) {
    // The answer is lost with the victim.
    if (game.moves.length === 8 - 2 * victims.length && victims[0]) process.kill(await victims.shift()(), 'SIGKILL');
    return inARow(game);
  }
  await client.createTournament('crashing', 'gomoku', PATIENT);
  await enter('crashing', 'one', killing);
  await enter('crashing', 'two', killing);
  const ended = playOut('crashing');
  await once(lab.process, 'exit');
  restarted = await launch(CLI, lab.process.spawnargs.slice(1), 'The lab is up');
  const { state, games } = await ended;
  expect([state, victims]).toEqual(['ended', []]);
  for (const { job, points, forfeit } of games) {
    expect([points, forfeit]).toEqual([[1, 0], undefined]);
    const types = (await entriesOf(job)).map(({ type }) => type);
    expect(types).toEqual(['queued', 'running', 'set-up', ...Array(9).fill('duel-move'), 'ended']);
  }
});

async function brokerOf(up) {
  const children = (await readFile(`/proc/${up}/task/${up}/children`, 'utf8')).trim().split(' ');
  const commands = await Promise.all(children.map((pid) => readFile(`/proc/${pid}/comm`, 'utf8')));
  return Number(children[commands.indexOf('nats-server\n')]);
}

test('a pause lets the game under way end, a deletion ends it, and a backup brings the table back', async () => {
  let release;
  const held = (game) =>
    game.moves.length > 0 ? inARow(game) : new Promise((go) => (release = () => go(inARow(game))));
  await client.createTournament('held', 'gomoku', PATIENT);
  await enter('held', 'first', held);
  await enter('held', 'second', held);
  await client.startTournament('held');
  await until(60_000, 'the first question', () => release);
  await cli('tournament', 'pause', 'held');
  release();
  release = undefined;
  await until(60_000, 'a result', async () => (await client.tournament('held')).games[0].points);
  expect(await client.tournament('held')).toMatchObject({ state: 'paused', games: [{}, { state: 'waiting' }] });

  const file = join(lab.dataDir, 'lab.backup.gz');
  await cli('backup', file);
  await client.startTournament('held');
  await until(60_000, 'the second game', () => release);
  const { job } = (await client.tournament('held')).games[1];
  expect(await cli('tournament', 'delete', 'held')).toMatchObject({ status: 1, stderr: /--yes/ });
  await cli('tournament', 'delete', 'held', '--yes');
  release();
  expect(await client.job(job)).toMatchObject({ outcome: 'stopped' });
  await expect(client.tournament('held')).rejects.toMatchObject({ code: 'not-found' });

  expect(await cli('restore', file)).toMatchObject({ status: 0 });
  expect(await client.tournament('held')).toMatchObject({ state: 'paused', games: [{ points: [1, 0] }, {}] });
});

test('on a rig the robot places both colours, and a game that is cancelled is played again', async () => {
  let isCancelled = false;
  async function cancelling(game, { job }) {
    if (!isCancelled) await client.cancel(job).then(() => (isCancelled = true));
    return game.moves.length < 3 ? inARow(game) : { move: 'c4' };
  }
  await client.createTournament('real', 'gomoku', { ...PATIENT, rig: 'sim', meetings: 1 });
  await enter('real', 'black', cancelling);
  await enter('real', 'white', cancelling);
  expect(await playOut('real')).toMatchObject({ state: 'paused', holdUp: { code: 'cancelled' } });

  const { games } = await playOut('real');
  expect(games).toMatchObject([{ points: [1, 0], forfeit: 'bad-answer' }]);
  const { rig, match } = await client.job(games[0].job);
  expect([rig, match.moves]).toEqual(['sim', ['c4', 'c6', 'd4']]);
  expect(match.board.rows.slice(3, 6)).toEqual(['..O......', '.........', '..XX.....']);
});

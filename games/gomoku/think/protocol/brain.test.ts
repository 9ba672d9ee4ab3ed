import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { seededRandom } from '../../../../lib/geometry/random.ts';
import { Brain } from './brain.ts';
import { Engine } from '../engine.ts';

const engine = new Engine();
const MOVE = expect.stringMatching(/^\d+,\d+$/);
const UNKNOWN = expect.stringMatching(/^UNKNOWN /);
const error = (words) => expect.stringMatching(new RegExp(`^ERROR .*${words}`));

/** The answers to commands that are separated by bars. */
function talk(script, options = {}) {
  const brain = new Brain(engine, { level: 5, random: seededRandom(1), ...options });
  return `INFO max_node 300|${script}`.split('|').flatMap((line) => brain.hear(line));
}

const board = (ours, theirs) =>
  ['BOARD', ...ours.split(' ').map((at) => `${at},1`), ...theirs.split(' ').map((at) => `${at},2`), 'DONE'].join('|');
const told = (words) => expect.stringMatching(new RegExp(`^MESSAGE ${words}$`));
const RENJU = 'INFO rule 2|start 15 15';
const GAPPED_SIX = board('0,0 1,0 2,0 4,0 5,0', '0,9 1,9 2,9 3,9 9,5');

test.each([
  ['START 20|BEGIN|TURN 0,0', ['OK', '10,10', MOVE]],
  [' start  15 ||info folder C:\\a b|INFO colour|begin\r', ['OK', '7,7']],
  ['RECTSTART 9,9|BEGIN|RESTART|BEGIN|TAKEBACK 4,4|BEGIN', ['OK', '4,4', 'OK', '4,4', 'OK', '4,4']],
  ['ABOUT|DANCE', [expect.stringMatching(/^name="Tablehand", version="\d/), UNKNOWN]],
  [`START 15|${GAPPED_SIX}`, ['OK', '3,0']],
  [`START 15|INFO rule 1|${GAPPED_SIX}`, ['OK', '4,9']],
  [`INFO rule 4|START 15|${GAPPED_SIX}`, ['OK', '4,9']],
  // With a stone fewer than the opponent we are white, whose overline wins.
  [`INFO rule 4|START 15|${GAPPED_SIX.replace('DONE', '12,12,2|DONE')}`, ['OK', '3,0']],
  ['START 4|START 23|START x|RECTSTART 20,15', [error('not 4'), error('not 23'), error('a size'), error('square')]],
  ['BEGIN|TURN 1,1|RESTART|DONE', [error('START'), error('START'), error('START'), error('BOARD')]],
  [
    'START 15|BEGIN|TURN 7,7|TURN 15,0|TURN 7|BEGIN|TAKEBACK 0,0|TURN 7,8',
    ['OK', '7,7', error('occupied'), error('off the'), error('x,y'), error('empty board'), error('no stone'), MOVE],
  ],
  ['START 15|INFO rule 8|BEGIN|INFO rule 0|BEGIN', ['OK', error('Rule "8"'), '7,7']],
  ['START 15|INFO rule 2|YXSTOP|BEGIN|INFO rule 3|INFO rule 1|BEGIN', ['OK', error('Rule "2"'), '7,7']],
  // Yixin-Board's number for Renju, under which black's overline does not win.
  [`INFO rule 2|yxhashclear|start 15 15|${GAPPED_SIX}|yxstop|start 15 20`, ['OK', '4,9', error('square')]],
  [`INFO rule 4|START 15|YX${GAPPED_SIX}|yxshowforbid|yxnbest 1`, ['OK', 'FORBID 0300.', '4,9']],
  // After YXBOARD, TURN is the move of the side whose turn it was, so we have the other stones.
  [`START 15|YX${GAPPED_SIX}|TURN 14,14`, ['OK', '4,9']],
  [`START 15|${GAPPED_SIX.replaceAll('|', ' ')}|BOARD|INFO time_left 900.5|DONE`, ['OK', '3,0', '7,7']],
  ['START 15|yxblockpath|1,1|done|BEGIN', ['OK', UNKNOWN, '7,7']],
  ['START 15|SWAP2BOARD|DONE', ['OK', expect.stringMatching(/^\d+,\d+ \d+,\d+ \d+,\d+$/)]],
  ['START 15|SWAP2BOARD|7,7|0,0|8,8|DONE|TURN 0,1', ['OK', 'SWAP', MOVE]],
  ['START 15|SWAP2BOARD|0,0,1|7,7,2|14,14,1|DONE|TURN 0,14', ['OK', MOVE, MOVE]],
  ['START 15|SWAP2BOARD|7,7|0,0|8,8|14,0|7,8|DONE', ['OK', 'SWAP']],
  ['START 15|SWAP2BOARD|0,0|7,7|14,14|8,8|0,14|DONE', ['OK', MOVE]],
  ['START 15|SWAP2BOARD|7,7|DONE|SWAP2BOARD|7,7|7,7|1,1|DONE', ['OK', error('not 1'), error('occupied')]],
  ['start 15 15|yxswap2step1', ['OK', ...[1, 2, 3].map((n) => told(`SWAP2 MOVE${n} \\d+ \\d+`))]],
  ['start 15 15|yxboard|7,7,2|0,0,1|8,8,2|done|yxswap2step2', ['OK', told('SWAP2 SWAP1 YES')]],
  ['start 15 15|yxboard|0,0,2|7,7,1|14,14,2|8,8,1|0,14,2|done|yxswap2step3', ['OK', told('SWAP2 SWAP2 NO')]],
  [
    `${RENJU}|yxsoosorvstep1`,
    ['OK', ...['1 7 7', '2 [6-8] [6-8]', '3 [5-9] [5-9]'].map((at) => told(`SOOSORV MOVE${at}`))],
  ],
  [`${RENJU}|yxsoosorvstep2|7,7|7,6|9,5|done`, ['OK', told('SOOSORV SWAP1 YES')]],
  [`${RENJU}|yxsoosorvstep3|7,7|7,6|9,5|done`, ['OK', told('SOOSORV MOVE4 \\d+ \\d+ [1-8]')]],
  [`${RENJU}|yxsoosorvstep4 1|7,7|7,6|8,6|0,0|done`, ['OK', told('SOOSORV SWAP2 NO')]],
  [
    `${RENJU}|yxsoosorvstep5 2|7,7|7,6|9,5|8,6|done`,
    ['OK', ...['REFRESH', '\\d+ \\d+', '\\d+ \\d+', 'DONE'].map((words) => told(`SOOSORV MOVE5 ${words}`))],
  ],
  [`${RENJU}|yxsoosorvstep6|7,7|7,6|8,6|6,5|6,8|0,0|done`, ['OK', told('SOOSORV MOVE5C 0 0')]],
  [`${RENJU}|yxsoosorvstep2|0,0|7,6|9,5|done`, ['OK', error('centre')]],
  [
    `START 15|yxblock|3,0|1,1|done|${GAPPED_SIX}|yxblockundo|3,0|done|${GAPPED_SIX}|yxblock|3,0|done|yxblockreset|${GAPPED_SIX}`,
    ['OK', expect.stringMatching(/^(?!3,0)\d+,\d+$/), '3,0', '3,0'],
  ],
  ['START 15|yxboard|7,7,2|done|yxnbest 2', ['OK', told('\\(1\\) depth .*'), told('\\(2\\) depth .*'), MOVE]],
  ['START 15|yxboard|7,7,2|done|yxbalanceone 0|yxbalancetwo 50', ['OK', MOVE, expect.stringMatching(/^\S+ \S+$/)]],
  ['START 15|yxshowinfo|info show_detail 1|TURN 7,7', ['OK', told('INFO MAX_THREAD_NUM 1'), told('depth .*'), MOVE]],
  ['START 15|yxhashdump|board|DANCE|BEGIN', ['OK', UNKNOWN, UNKNOWN, '7,7']],
  ['START 15|BEGIN|TURN -1,-1|TURN -1,-1|TAKEBACK -1,-1|TURN -1,0', ['OK', '7,7', MOVE, MOVE, 'OK', error('off the')]],
  // Black has passed, so we are white though the stones are level.
  [`INFO rule 4|START 15|${GAPPED_SIX.replace('DONE', '-1,-1,2|DONE')}`, ['OK', '3,0']],
  ['START 15|BOARD|1,1,1|1,1,2|DONE|BOARD|1,1,3|DONE|BEGIN', ['OK', error('occupied'), error('1 or 2'), '7,7']],
  [`START 15|${GAPPED_SIX}|TURN 4,9`, ['OK', '3,0', error('black has won')]],
])('%s', (script, answers) => {
  expect(talk(script)).toEqual(answers);
});

test('it reports its search when asked to', () => {
  expect(talk('START 15|TURN 7,7', { verbose: true })).toEqual([
    'OK',
    expect.stringMatching(/^MESSAGE depth \d/),
    MOVE,
  ]);
});

test('a search is told to end within the time for the turn, and well within the time that is left', () => {
  const think = vi.spyOn(engine, 'think');
  fc.assert(
    fc.property(fc.nat(60_000), fc.nat(600_000), (turnMs, leftMs) => {
      const brain = new Brain(engine, { level: 5 });
      const setup = ['START 15', 'INFO max_node 1', `INFO timeout_turn ${turnMs}`, `INFO time_left ${leftMs}`];
      for (const line of [...setup, 'TURN 7,7']) brain.hear(line, 1000);
      const allowedMs = think.mock.lastCall[1].deadline - 1000;
      expect(allowedMs).toBeLessThanOrEqual(Math.min(0.98 * turnMs, leftMs / 10));
      expect(allowedMs).toBeGreaterThanOrEqual(Math.min(turnMs, (leftMs - 500) / 20) / 2);
    }),
  );
  think.mockRestore();
});

test('an increment is spent, but never before it has come', () => {
  const think = vi.spyOn(engine, 'think');
  const allowedMs = (leftMs) => {
    const brain = new Brain(engine, { level: 5 });
    const setup = ['START 15', 'INFO max_node 1', 'INFO time_increment 2000', `INFO time_left ${leftMs}`];
    for (const line of [...setup, 'TURN 7,7']) brain.hear(line, 0);
    return think.mock.lastCall[1].deadline;
  };
  expect(allowedMs(10_000)).toBeGreaterThan(2000);
  expect(allowedMs(1000)).toBeLessThan(500);
  think.mockRestore();
});

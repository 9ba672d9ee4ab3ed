import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Brain } from './brain.ts';
import { Engine } from './engine.ts';

const engine = new Engine();
const MOVE = expect.stringMatching(/^\d+,\d+$/);
const UNKNOWN = expect.stringMatching(/^UNKNOWN /);
const error = (words) => expect.stringMatching(new RegExp(`^ERROR .*${words}`));

/** The answers to commands that are separated by bars. */
function talk(script, options = {}) {
  const brain = new Brain(engine, { level: 5, ...options });
  return `INFO max_node 300|${script}`.split('|').flatMap((line) => brain.hear(line));
}

const board = (ours, theirs) =>
  ['BOARD', ...ours.split(' ').map((at) => `${at},1`), ...theirs.split(' ').map((at) => `${at},2`), 'DONE'].join('|');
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
  [`INFO rule 4|START 15|YX${GAPPED_SIX}|yxshowforbid|yxnbest 3`, ['OK', 'FORBID 0300.', '4,9']],
  // After YXBOARD, TURN is the move of the side whose turn it was, so we have the other stones.
  [`START 15|YX${GAPPED_SIX}|TURN 14,14`, ['OK', '4,9']],
  [`START 15|${GAPPED_SIX.replaceAll('|', ' ')}|BOARD|INFO time_left 900.5|DONE`, ['OK', '3,0', '7,7']],
  ['START 15|SWAP2BOARD|7,7|7,8|8,8|DONE|yxblock|1,1|done|BEGIN', ['OK', UNKNOWN, UNKNOWN, '7,7']],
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

import { expect, test } from 'vitest';
import { historyOf } from './history.ts';

const frame = (id) => ({ id, takenAt: '2026-01-15T09:30:00.000Z' });

/** Each entry comes so many seconds after the one before. */
function historyFrom(...lines) {
  let time = Date.UTC(2026, 0, 15);
  return historyOf(
    lines.map(([seconds, event]) => ({
      rig: 'sim',
      job: 'j',
      time: new Date((time += 1000 * seconds)).toISOString(),
      event,
    })),
  );
}

test("a puzzle's time is shared out among the phases, and its taps in a row are one step", () => {
  const {
    steps,
    phaseMs,
    frame: last,
  } = historyFrom(
    [0, { type: 'queued', game: 'unruly' }],
    [0, { type: 'running' }],
    [4, { type: 'seen', frame: frame('first'), scene: {} }],
    [
      1,
      {
        type: 'decided',
        decision: { solution: [], anyOrder: true, gestures: Array(3).fill({ type: 'tap', x: 0, y: 0 }) },
      },
    ],
    [2, { type: 'acted', gestures: 1 }],
    [3, { type: 'acted', gestures: 2 }],
    [6, { type: 'paused', reason: { code: 'no-grid', message: 'None.' }, frame: frame('dark') }],
    [60, { type: 'running' }],
    [0, { type: 'asked', instruction: 'Tap.' }],
    [9, { type: 'acted', gestures: 1 }],
  );
  expect(phaseMs).toEqual({ look: 10_000, think: 1000, act: 5000, wait: 9000, pause: 60_000 });
  expect(steps[4]).toMatchObject({ ms: 5000, event: { gestures: 3 }, frame: { id: 'first' } });
  expect([steps.length, last.id]).toEqual([9, 'dark']);
});

test("a stone's journey counts as moving", () => {
  const { phaseMs } = historyFrom(
    [0, { type: 'queued', game: 'gomoku', gomoku: {} }],
    [
      1,
      { type: 'chosen', analysis: { move: 'h8', score: 0, depth: 1, nodes: 1, line: [], winIn: null, lossIn: null } },
    ],
    [8, { type: 'board-seen', frame: frame('a'), board: { rows: [], confidences: [] } }],
  );
  expect(phaseMs).toMatchObject({ think: 1000, act: 8000, look: 0 });
});

test('a journal without its opening is no job', () => {
  expect(historyFrom([0, { type: 'running' }])).toBeUndefined();
});

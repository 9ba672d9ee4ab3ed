// Inputs at the limits, whose searches would run far past their budgets.
import { expect, test } from 'vitest';
import { printNumbers } from '../games/puzzles/rules/runs.ts';
import { Model } from '../games/puzzles/think/constraints/model.ts';
import { parsePuzzle } from '../games/puzzles/think/text-formats.ts';
import { isPlanFor, PilePlan, PileScene } from '../games/sticks/schemas/scene.ts';
import { weighedByRigidity } from '../games/sticks/see/rigidity.ts';
import { tangledPile } from '../games/sticks/tests/support/tangle.ts';
import { planPile } from '../games/sticks/think/plan.ts';
import { timeLimit } from '../lib/work/time-limit.ts';
import { tablehand } from './support/cli.ts';
import '../games/puzzles/think/solve.ts';

test('a tangled pile is ordered as well as --time-ms allows, from the least covered stick', async () => {
  const pile = tangledPile();
  const { json } = await tablehand(['solve', '--game=sticks', '--time-ms=1', '--json', '-'], {}, JSON.stringify(pile));
  expect([isPlanFor(pile, PilePlan.parse(json)), json.cutShort]).toEqual([
    true,
    expect.stringMatching(/order|ratings/),
  ]);
  const covers = pile.sticks.map(({ id }) => pile.crossings.filter(({ bottom }) => bottom === id).length);
  expect(json.lifts[0].under).toHaveLength(Math.min(...covers));
});

test('with no time at all, a pile without rings is still taken from the top', () => {
  const { sticks, crossings } = tangledPile(30);
  const layered = crossings.map(({ top, bottom }) => ({
    top: Math.max(top, bottom),
    bottom: Math.min(top, bottom),
    confidence: 1,
  }));
  const { lifts, cutShort } = planPile({ sticks, crossings: layered }, undefined, 0);
  expect(cutShort).toBeDefined();
  expect(lifts.map(({ under }) => under)).toEqual(sticks.map(() => []));
});

test('the crossings of a tangle that there is no time to weigh stay as they were seen', () => {
  const { sticks, crossings } = tangledPile(20);
  const rods = sticks.map(({ a: [x, y], b }) => ({
    x,
    y,
    dx: (b[0] - x) / 900,
    dy: (b[1] - y) / 900,
    from: 0,
    to: 900,
  }));
  const seen = crossings.map(({ top, bottom }) => ({ first: top - 1, second: bottom - 1, odds: 1 }));
  expect(weighedByRigidity(rods, seen, 14, -1)).toEqual(seen);
  expect(weighedByRigidity(rods, seen, 14)).not.toEqual(seen);
});

test('a pile that is planned in time does not say that it was cut short', () => {
  expect(planPile(tangledPile(6))).not.toHaveProperty('cutShort');
});

test('sticks as thin as can be, one along the other, are ordered', () => {
  const sticks = [1, 2].map((id) => ({ id, a: [0, 0], b: [1000, 0], widthPx: 1e-20, colour: '#ff0000' }));
  expect(planPile({ sticks, crossings: [{ top: 2, bottom: 1, confidence: 1 }] }).order).toEqual([2, 1]);
});

test('a stick too long to reckon with is refused', () => {
  const pile = tangledPile(2);
  pile.sticks[0].b = [1e300, 1e300];
  expect(() => PileScene.parse(pile)).toThrow('far outside any picture');
});

test("the budget holds while a puzzle's rules are being stated", () => {
  const model = new Model(timeLimit(-1));
  expect(() => {
    for (let n = 0; n < 1000; n++) model.both(model.variable(), model.variable());
  }).toThrow('did not finish');
});

test("and while an unnamed ID's game is sought", () => {
  const id = `64x64:${printNumbers(Array(64 * 64).fill(null))}`;
  expect(() => parsePuzzle(id, undefined, timeLimit(-1))).toThrow('did not finish');
});

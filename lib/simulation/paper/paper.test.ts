import { expect, test } from 'vitest';
import { distance } from '../../../contracts/messages/geometry.ts';
import { seededRandom } from '../../geometry/random.ts';
import { Mechanics, SKEW } from '../mechanics.ts';
import { penAndPaper } from './index.ts';

const { signal } = new AbortController();

function setUp(game = {}) {
  const hits = [];
  const mechanics = new Mechanics(1000, (tip) => tabletop.follow(tip), { backlashMm: 0, lostStepRate: 0 });
  const collided = ({ what }) => hits.push(what);
  const dealt = penAndPaper(game).deal({ seed: 1 });
  const tabletop = dealt.lay({ mechanics, random: seededRandom(1), collided });
  async function move(...legs) {
    for (const leg of legs) await mechanics.travel({ ...mechanics.motorPosition(), ...leg }, 100, signal);
  }
  return { tabletop, move, hits, ink: () => tabletop.report().paper.ink };
}

test("ink follows the tip's true path, and only while it is down", async () => {
  const { move, ink, hits } = setUp();
  await move({ xMm: 80, yMm: 100 }, { zMm: 7.5 }, { xMm: 120.5 }, { zMm: 10.5 }, { yMm: 130 });
  await move({ zMm: 7.5 }, { zMm: 10.5 });
  const [line, dot] = ink();
  expect([ink().length, line.by, hits]).toEqual([2, 'robot', []]);
  expect(distance(line.points[0], [80 + SKEW * 100, 100])).toBeLessThan(0.01);
  expect(distance(line.points.at(-1), [120.5 + SKEW * 100, 100])).toBeLessThan(0.01);
  expect(line.points.length).toBeLessThan(45);
  expect(distance(dot.points[0], dot.points.at(-1))).toBe(0);
});

test.each([
  ['is pressed in too far', [{ xMm: 110, yMm: 110 }, { zMm: 5 }], ['paper']],
  ['runs into its side', [{ xMm: 10, yMm: 110 }, { zMm: 7.5 }, { xMm: 60 }], ['paper']],
  ['goes down beside the pad', [{ xMm: 10, yMm: 110 }, { zMm: 1 }], []],
])('a pen that %s', async (_, legs, expected) => {
  const { move, hits } = setUp();
  await move(...legs);
  expect(hits).toEqual(expected);
});

test('a person draws in one visit, not quite straight, and on the pad alone', async () => {
  const across = ([, y]) => [0, 110].map((x) => [x, y]);
  const { tabletop, ink } = setUp({ click: (at) => [across(at), across([0, 60])] });
  await tabletop.touch({ at: [100, 120] });
  expect(tabletop.hand.report()).toMatchObject({ inView: false, visits: 1 });
  expect(ink().map(({ by }) => by)).toEqual(['person', 'person']);
  const { points } = ink()[0];
  const ys = points.map(([, y]) => y);
  expect(points[0][0]).toBeGreaterThan(35);
  expect(Math.max(...ys.map((y) => Math.abs(y - 120)))).toBeLessThan(1.2);
  expect(Math.max(...ys) - Math.min(...ys)).toBeGreaterThan(0.3);
});

test('a person who has nothing to draw keeps their hand away', async () => {
  const { tabletop } = setUp({ answer: () => undefined });
  await Promise.all(tabletop.oblige({ job: {} }).map((chore) => chore()));
  expect(tabletop.hand.report().visits).toBe(0);
});

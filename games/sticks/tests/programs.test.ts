import { expect, test } from 'vitest';
import { fakeTable } from '../../testing.ts';
import { planFor, requireReading } from '../play/programs.ts';

const stick = (id, a, b) => ({ id, a, b, widthPx: 6, colour: '#aa0000' });
/** Stick 1 lies on 2, and 3 alone. */
const PILE = {
  game: 'sticks',
  sticks: [stick(1, [0, 100], [300, 100]), stick(2, [150, 0], [150, 300]), stick(3, [0, 500], [300, 500])],
  crossings: [{ top: 1, bottom: 2, confidence: 0.95 }],
  confidence: 0.95,
  picture: { widthPx: 600, heightPx: 600 },
};

async function planWith(stick) {
  const table = await fakeTable(new URL('..', import.meta.url), { answers: { 'sticks.lift': () => ({ stick }) } });
  return planFor(table, PILE);
}

test("the plan begins with the program's stick, unless another lies on that", async () => {
  for (const first of [1, 3]) {
    const { order, lifts } = await planWith(first);
    expect([order[0], order.toSorted(), lifts.flatMap(({ under }) => under)]).toEqual([first, [1, 2, 3], []]);
  }
  for (const wrong of [2, 4]) await expect(planWith(wrong)).rejects.toMatchObject({ code: 'bad-answer' });
});

test('a reader may number the sticks as it likes, but not hide one or turn a sure crossing over', () => {
  const sticks = PILE.sticks.map(({ id, a, b }) => ({ id: id + 10, a: b, b: [a[0] + 3, a[1]] }));
  const [right, turned] = [[{ top: 11, bottom: 12 }], [{ top: 12, bottom: 11 }]];
  requireReading(PILE, { sticks, crossings: right });
  requireReading({ ...PILE, crossings: [{ top: 1, bottom: 2, confidence: 0.6 }] }, { sticks, crossings: turned });
  expect(() => requireReading(PILE, { sticks, crossings: turned })).toThrow('stick 11 lies on its stick 12');
  expect(() => requireReading(PILE, { sticks, crossings: [...right, ...turned] })).toThrow('lies on');
  expect(() => requireReading(PILE, { sticks: sticks.slice(1), crossings: [] })).toThrow('among the 3');
});

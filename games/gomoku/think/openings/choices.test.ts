import { expect, test } from 'vitest';
import { seededRandom } from '../../../../lib/geometry/random.ts';
import { parseOpening, printAct } from '../../rules/openings/notation.ts';
import { after, newOpening } from '../../rules/openings/opening.ts';
import { OPENING_RULES } from '../../rules/openings/steps.ts';
import { Purse } from '../coach/purse.ts';
import { Engine } from '../engine.ts';
import { chooseActs } from './choices.ts';

const engine = new Engine();
function choose(opening, nodes, seed = 1) {
  engine.forget();
  return chooseActs(new Purse(engine, { nodes }), opening, seededRandom(seed));
}

test.each(OPENING_RULES)('it plays both sides of %s by the rules, on small boards too', (rule) => {
  for (const size of [9, 15]) {
    let opening = newOpening(rule, { size });
    while (opening.steps.length > 0) opening = after(opening, choose(opening, 2000, size));
    expect([3, 5]).toContain(opening.game.stones.length);
  }
});

test.each([1, 2])('a deeper search finds its three stones about even (seed %i)', (seed) => {
  const opening = newOpening('swap2');
  const { game } = after(opening, choose(opening, 60_000, seed));
  engine.forget();
  expect(Math.abs(engine.think(game, { maxNodes: 60_000 }).score)).toBeLessThan(100);
});

test.each([
  ['swap: place h8, place a1, place i9', /^take black$/],
  ['swap2: place a1, place h8, place o15', /^take white$/],
  ['taraguchi-10: place h8, take white, place i9, take black, place i7, take white, place e11', /^offer( \w+){10}$/],
  ['soosyrv-8: place h8, place h9, place i9, take white, place g10, declare 2, take black, offer g7 a1', /^pick a1$/],
])('after %s it chooses %s', (text, choice) => {
  expect(choose(parseOpening(text), 20_000).map(printAct).join()).toMatch(choice);
});

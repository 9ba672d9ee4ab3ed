// How much any order from the top could gain: a search that may try each lift in the true physics, and take it back.
import { seededRandom } from '../../../lib/geometry/random.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { DISTURBED_MM } from '../simulate/fields.ts';
import { RigidPile } from '../simulate/pile.ts';
import { trueTopView } from '../simulate/view.ts';
import { leastCovered } from './piles.ts';

/** For each count of disturbances: the lifts that are tried, and the piles that go on to the next count. */
const [TRIES, KEPT] = [60, 5];
const BASELINE_RUNS = 2;

const choicesIn = (pile: RigidPile) => leastCovered(trueTopView(pile.sticks)).map(({ id }) => id);

function disturbancesAtRandom(dealt: RigidPile, seed: number): number {
  const [pile, random] = [dealt.copy(), seededRandom(seed)];
  let count = 0;
  while (pile.sticks.length > 0) {
    const choices = choicesIn(pile);
    if (pile.lift(choices[Math.floor(random.next() * choices.length)]!) > DISTURBED_MM) count++;
  }
  pile.free();
  return count;
}

/** Goes as deep as it can without a disturbance, and then allows one more. */
function fewestDisturbances(dealt: RigidPile): number {
  let open = [dealt.copy()];
  for (let count = 0; ; count++) {
    const [reached, disturbed] = [new Set<string>(), [] as RigidPile[]];
    for (let tries = 0; open.length > 0 && (tries < TRIES || disturbed.length === 0);) {
      const pile = open.pop()!;
      const ids = pile.sticks.map(({ id }) => id);
      if (ids.length <= 1) {
        for (const each of [pile, ...open, ...disturbed]) each.free();
        return count;
      }
      for (const id of choicesIn(pile)) {
        const left = ids.filter((other) => other !== id).join();
        if (reached.has(left)) continue;
        tries++;
        const after = pile.copy();
        const isCalm = after.lift(id) <= DISTURBED_MM;
        if (isCalm) reached.add(left);
        (isCalm ? open : disturbed).push(after);
      }
      pile.free();
    }
    disturbed.sort((one, other) => one.sticks.length - other.sticks.length);
    for (const each of [...open, ...disturbed.slice(KEPT)]) each.free();
    open = disturbed.slice(0, KEPT).reverse();
  }
}

export async function benchForesight({
  piles,
  firstSeed,
  sticks,
}: {
  piles: number;
  firstSeed: number;
  sticks: number;
}) {
  const total = { disturbingLifts: 0, baselineDisturbingLifts: 0 };
  for (const seed of range(piles).map((index) => firstSeed + 2 * index)) {
    const pile = await RigidPile.deal(sticks, 'scattered', seed);
    const atRandom = range(BASELINE_RUNS).map((run) => disturbancesAtRandom(pile, run));
    const fewest = fewestDisturbances(pile);
    pile.free();
    console.error(`seed ${seed}: ${fewest} disturbing lifts; the baseline made ${atRandom.join(' and ')}`);
    total.disturbingLifts += fewest;
    for (const count of atRandom) total.baselineDisturbingLifts += count / BASELINE_RUNS;
  }
  return { piles, sticks, ...total };
}

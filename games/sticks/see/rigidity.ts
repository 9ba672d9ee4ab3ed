// Straight sticks cannot weave at will: most wrong crossings would prop the pile up, or could not be built at all.
import { type Contact, contactsOf, Statics } from '../rules/statics.ts';
import type { Overlap } from './crossings.ts';
import { type Rod, segmentOf } from './rods/rod.ts';

/** Either way up is plausible while it raises the pile by no more than this, in sticks times thicknesses. */
const FREE_ENERGY = 1;
const MAX_ODDS = 5;
const CLEAR_ODDS = 1.5;
/** A tangle would take minutes. The overlaps that are not weighed by then keep the odds that the picture gave them. */
const BUDGET_MS = 5000;

/** Adds to each overlap's odds what the rest of the pile says about it. */
export function weighedByRigidity(rods: Rod[], seen: Overlap[], thickness: number, budgetMs = BUDGET_MS): Overlap[] {
  const deadline = performance.now() + budgetMs;
  const isLate = () => performance.now() > deadline;
  const segments = rods.map(segmentOf);
  const owners = new Map<Contact, number>();
  seen.forEach(({ first, second }, index) => {
    const bothWays = [contactsOf(segments, first, second, thickness), contactsOf(segments, second, first, thickness)];
    for (const contact of bothWays.flat()) owners.set(contact, index);
  });
  /** 1 with the first on top, -1 with the second, and 0 while undecided. */
  const ways: number[] = seen.map(({ odds }) => (Math.abs(odds) > CLEAR_ODDS ? Math.sign(odds) : 0));
  const agrees = (contact: Contact, index: number, way: number) =>
    way === (contact.top === seen[index]!.first ? 1 : -1);
  let pile = Statics.of(
    rods.map(() => 1),
    [...owners.keys()],
    (contact) => agrees(contact, owners.get(contact)!, ways[owners.get(contact)!]!),
  );

  const turned = (index: number, way: number) =>
    way === ways[index]
      ? pile
      : pile.with((contact) => (owners.get(contact) === index ? agrees(contact, index, way) : undefined));
  function tried(index: number) {
    const [under, over] = [turned(index, -1), turned(index, 1)];
    const saving = under.energy - over.energy;
    const support = 1.5 * Math.log1p(Math.max(0, Math.abs(saving) - FREE_ENERGY));
    return { under, over, odds: seen[index]!.odds + Math.sign(saving) * Math.min(MAX_ODDS, support) };
  }
  /** Those that were worked out since a crossing was last turned. */
  const fresh = new Map<number, number>();
  const latest = new Map<number, number>();
  const finalOdds = (index: number) =>
    fresh.get(index) ?? (isLate() ? (latest.get(index) ?? seen[index]!.odds) : tried(index).odds);
  function decide(index: number): void {
    if (fresh.has(index) || isLate()) return;
    const { under, over, odds } = tried(index);
    const way = odds >= 0 ? 1 : -1;
    if (way !== ways[index]) fresh.clear();
    fresh.set(index, odds);
    latest.set(index, odds);
    pile = way > 0 ? over : under;
    ways[index] = way;
  }

  const weakestFirst = [...seen.keys()].sort((a, b) => Math.abs(seen[a]!.odds) - Math.abs(seen[b]!.odds));
  const doubtful = weakestFirst.filter((index) => Math.abs(seen[index]!.odds) < MAX_ODDS);
  doubtful.filter((index) => ways[index] !== 0).forEach(decide);
  doubtful
    .filter((index) => ways[index] === 0)
    .reverse()
    .forEach(decide);
  doubtful.forEach(decide);
  return seen.map((overlap, index) => (doubtful.includes(index) ? { ...overlap, odds: finalOdds(index) } : overlap));
}

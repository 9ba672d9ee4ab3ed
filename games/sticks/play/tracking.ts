// What became of each stick between two looks from one place.
import { distance } from '../../../contracts/messages/geometry.ts';
import { distanceTo, lengthOf, nearestShare, pointOn } from '../rules/segments.ts';
import type { PileScene, Stick } from '../schemas/scene.ts';

/** In widths: about a millimetre, and well above the error of a reading. */
const MOVED = 0.4;
/** Of 255, over the three channels. Shadows come and go as the pile is taken apart. */
const SAME_COLOUR = 70;

export interface Changes {
  /** The new reading, with the ids that its sticks had before. */
  pile: PileScene | undefined;
  gone: number[];
  moved: number[];
}

const channelsOf = (colour: string) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

function unlikeness(one: Stick, other: Stick): number {
  const [first, second] = [channelsOf(one.colour), channelsOf(other.colour)];
  return Math.hypot(...first.map((level, channel) => level - second[channel]!)) / SAME_COLOUR;
}

/** In widths, and sideways only: a hidden end is read differently once it shows. */
function shiftOf(old: Stick, now: Stick): number {
  const [short, long] = lengthOf(old) < lengthOf(now) ? [old, now] : [now, old];
  const [from, to] = [long.a, long.b].map((end) => nearestShare(short, end)) as [number, number];
  if (Math.abs(to - from) < 0.5) return Infinity;
  const sideways = [from + 0.05 * (to - from), to - 0.05 * (to - from)].map((share) => pointOn(short, share));
  return Math.max(...sideways.map((point) => distanceTo(long, point))) / old.widthPx;
}

function travelOf(old: Stick, now: Stick): number {
  const apart = (a: Stick['a'], b: Stick['b']) => distance(old.a, a) + distance(old.b, b);
  return Math.min(apart(now.a, now.b), apart(now.b, now.a)) / lengthOf(old);
}

/** `taken` is the stick that is expected to have gone. Sticks that were not seen before get ids after `lastId`. */
export function changesBetween(
  before: Stick[],
  after: PileScene | undefined,
  { taken, lastId }: { taken?: number; lastId: number },
): Changes {
  const found = new Map<Stick, Stick>();
  const isFound = (old: Stick) => [...found.values()].includes(old);
  function match(costOf: (old: Stick, now: Stick) => number, limit: number): number[] {
    const pairs = before.flatMap((old) => (after?.sticks ?? []).map((now) => ({ old, now, cost: costOf(old, now) })));
    const matched = [];
    for (const { old, now } of pairs.filter(({ cost }) => cost < limit).sort((a, b) => a.cost - b.cost)) {
      if (found.has(now) || isFound(old)) continue;
      found.set(now, old);
      matched.push(old.id);
    }
    return matched;
  }

  match(shiftOf, MOVED);
  const elsewhere = (old: Stick, now: Stick) => travelOf(old, now) + unlikeness(old, now);
  const moved = match((old, now) => (old.id === taken || unlikeness(old, now) > 1 ? Infinity : elsewhere(old, now)), 3);
  // A stick that only now shows from under the others must not pass for the one that was taken.
  match((old, now) => (shiftOf(old, now) < 3 ? elsewhere(old, now) : Infinity), 1);

  const ids = new Map(after?.sticks.map((stick) => [stick.id, found.get(stick)?.id ?? ++lastId]));
  return {
    pile: after && {
      ...after,
      sticks: after.sticks.map((stick) => ({ ...stick, id: ids.get(stick.id)! })),
      crossings: after.crossings.map((each) => ({ ...each, top: ids.get(each.top)!, bottom: ids.get(each.bottom)! })),
    },
    gone: before.filter((old) => !isFound(old)).map(({ id }) => id),
    moved: moved.sort((a, b) => a - b),
  };
}

// Which of two sticks is on top, from the pixels that both could own.
import { meetingOf } from '../rules/segments.ts';
import { levelOf, unlikeness } from './pixels/colour.ts';
import { acrossOf, alongOf, colourAcross, isWithin, placeOn, type Rod, segmentOf } from './rods/rod.ts';
import type { Surface } from './pixels/surface.ts';

export interface Overlap {
  first: number;
  second: number;
  /** The log-odds that the first is on top. */
  odds: number;
}

/** Sticks whose axes stay further apart than this many widths only touch. */
const OVERLAPPING = 0.9;
const REACH = 0.55;
const TINT_NOISE = 0.07;
const LEVEL_NOISE = 0.16;
const CHANGE_NOISE = 0.04;
const NOBODYS = Math.exp(-7);
/** Neighbouring pixels err together, so a whole crossing counts as about this many. */
const INDEPENDENT_PIXELS = 4;
/** A stick that does not show near its end may be hidden there, or may have ended already. */
const PAST_THE_END = 0.2;

export function judgeOverlaps(surface: Surface, rods: Rod[]): Overlap[] {
  return rods.flatMap((one, first) =>
    rods.slice(0, first).flatMap((other, second) => {
      const { apart } = meetingOf(segmentOf(one), segmentOf(other));
      if (apart > (OVERLAPPING * (one.width + other.width)) / 2) return [];
      const rest = rods.filter((rod) => rod !== one && rod !== other);
      return [{ first, second, odds: oddsOnTop(surface, one, other, rest) }];
    }),
  );
}

function isNearEnd(rod: Rod, x: number, y: number): boolean {
  const along = alongOf(rod, x, y);
  return Math.min(along - rod.from, rod.to - along) < rod.width;
}

function oddsOnTop(surface: Surface, one: Rod, other: Rod, rest: Rod[]): number {
  const step = surface.stickWidth / 8;
  let [sum, samples] = [0, 0];
  for (let along = one.from; along <= one.to; along += step) {
    if (Math.abs(acrossOf(other, one.x + along * one.dx, one.y + along * one.dy)) > one.width + other.width) continue;
    const covers = rest.filter((rod) => isWithin(rod, one.x + along * one.dx, one.y + along * one.dy, 1.5));
    for (let across = -0.5; across <= 0.5; across += 1 / 8) {
      const [x, y] = placeOn(one, along, across * one.width);
      if (!isWithin(other, x, y, REACH)) continue;
      // A pixel that a third stick explains says nothing about these two.
      let otherwise = NOBODYS;
      for (const rod of covers) if (isWithin(rod, x, y, REACH + 0.1)) otherwise += fitOf(surface, rod, x, y);
      const odds = Math.log((fitOf(surface, one, x, y) + otherwise) / (fitOf(surface, other, x, y) + otherwise));
      sum += isNearEnd(odds > 0 ? other : one, x, y) ? PAST_THE_END * odds : odds;
      samples++;
    }
  }
  return (INDEPENDENT_PIXELS * sum) / Math.max(64, Math.sqrt(64 * samples));
}

/**
 * How well a pixel suits a rod: it has the rod's colour, the shading of that side of it, and does not change along it.
 * The edge of a stick on top, and the shadow of that edge, both break the last rule for the stick below.
 */
function fitOf(surface: Surface, rod: Rod, x: number, y: number): number {
  const seen = surface.colour(x, y);
  const expected = colourAcross(rod, acrossOf(rod, x, y));
  const level = Math.log((levelOf(seen) + 20) / (levelOf(expected) + 20));
  const misfit =
    Math.log1p((unlikeness(seen, expected) / TINT_NOISE) ** 2) * 1.5 +
    Math.log1p((level / LEVEL_NOISE) ** 2) +
    Math.log1p((surface.change(x, y, rod.dx, rod.dy) / CHANGE_NOISE) ** 2);
  return Math.exp(-misfit);
}

import { MAX_STICKS } from '../../../contracts/sticks/scene.ts';
import { median } from '../statistics.ts';
import { acrossOf, alongOf, isWithin, type Line, type Rod, rodThrough, slantOf } from './rod.ts';
import { type Seed, seedsOf } from './seeds.ts';
import type { Surface } from './surface.ts';
import { supportOf, traced, type UsualLength } from './trace.ts';
import { Votes } from './votes.ts';

/** These three are in widths of a stick. */
const MIN_SEEDED = 2;
const MIN_LENGTH = 6;
const MIN_SUPPORT = 4;
const MAX_LINES_TRIED = 250;

const lengthOf = ({ from, to }: Rod) => to - from;

/**
 * Lines of seeds give rough rods. Then each is traced again, knowing what the others hide and how long they are, and
 * the seeds that are left over get a second search.
 */
export function findRods(surface: Surface): Rod[] {
  const seeds = seedsOf(surface);
  let rods: Rod[] = [];
  for (let round = 0; round < 2 && rods.length <= MAX_STICKS; round++) {
    const unexplained = seeds.filter((seed) => !rods.some((rod) => explains(rod, seed)));
    rods = pruned(surface, [...rods, ...proposals(surface, unexplained)]);
    const usual = usualLength(rods);
    rods.forEach((rod, index) => {
      const own = seedsOn(surface, rod, seeds).filter(({ x, y }) => isWithin(rod, x, y, 1));
      const fitted = isEnough(surface, own) ? rodThrough(surface, own) : rod;
      rods[index] = traced(surface, fitted, rods.toSpliced(index, 1), usual);
    });
    rods = pruned(surface, rods);
  }
  const typical = median(rods.map(lengthOf));
  return rods.filter((rod) => lengthOf(rod) > 0.3 * typical);
}

const explains = (rod: Rod, seed: Seed) => isWithin(rod, seed.x, seed.y, 0.4) && slantOf(rod, seed) < 0.25;

/** Each edge of a stick gives a seed for each pixel of its length. */
const isEnough = (surface: Surface, seeds: Seed[]) => seeds.length >= 2 * MIN_SEEDED * surface.stickWidth;

function seedsOn({ stickWidth }: Surface, line: Line, seeds: Seed[]): Seed[] {
  const tolerance = Math.max(1.2, 0.2 * stickWidth);
  return seeds.filter((seed) => Math.abs(acrossOf(line, seed.x, seed.y)) < tolerance && slantOf(line, seed) < 0.14);
}

function proposals(surface: Surface, seeds: Seed[]): Rod[] {
  const votes = new Votes(surface, seeds);
  const rods: Rod[] = [];
  let free = seeds;
  for (let tried = 0; tried < MAX_LINES_TRIED; tried++) {
    const strongest = votes.takeStrongest();
    if (strongest.votes < 2 * MIN_SEEDED * surface.stickWidth) break;
    const onLine = seedsOn(surface, strongest.line, free);
    const spent = new Set(densestRun(surface, strongest.line, onLine));
    const rod = grownFrom(surface, [...spent], free);
    if (rod && lengthOf(rod) > MIN_LENGTH * surface.stickWidth) {
      rods.push(rod);
      for (const seed of free) if (explains(rod, seed)) spent.add(seed);
    }
    for (const seed of spent) votes.withdraw(seed);
    free = free.filter((seed) => !spent.has(seed));
  }
  return rods;
}

/** The most seeds with no bare table between them. */
function densestRun(surface: Surface, line: Line, seeds: Seed[]): Seed[] {
  const runs: Seed[][] = [];
  let previous = -Infinity;
  for (const seed of seeds.toSorted((a, b) => alongOf(line, a.x, a.y) - alongOf(line, b.x, b.y))) {
    const along = alongOf(line, seed.x, seed.y);
    let bare = runs.length === 0 ? Infinity : 0;
    for (let at = previous; at < along && bare < surface.stickWidth; at++) {
      bare += 1 - surface.raised(line.x + at * line.dx, line.y + at * line.dy);
    }
    if (bare >= surface.stickWidth) runs.push([]);
    runs.at(-1)!.push(seed);
    previous = along;
  }
  return runs.reduce((most, run) => (run.length > most.length ? run : most), []);
}

function grownFrom(surface: Surface, run: Seed[], free: Seed[]): Rod | undefined {
  if (!isEnough(surface, run)) return undefined;
  const rough = traced(surface, rodThrough(surface, run));
  const own = seedsOn(surface, rough, free).filter(({ x, y }) => isWithin(rough, x, y, 1));
  return isEnough(surface, own) ? traced(surface, rodThrough(surface, own)) : undefined;
}

/** Drops, weakest first, the rods that show too little of their own. */
function pruned(surface: Surface, candidates: Rod[]): Rod[] {
  const margin = (rod: Rod, among: Rod[]) => {
    const widths = lengthOf(rod) / surface.stickWidth;
    const others = among.filter((other) => other !== rod);
    return widths < MIN_LENGTH ? -Infinity : supportOf(surface, rod, others) - Math.max(MIN_SUPPORT, 0.1 * widths);
  };
  const doubtful = candidates
    .filter((rod) => margin(rod, candidates) < 0)
    .map((rod) => ({ rod, alone: margin(rod, []) }))
    .sort((a, b) => a.alone - b.alone);
  let rods = candidates;
  for (const { rod } of doubtful) if (margin(rod, rods) < 0) rods = rods.filter((other) => other !== rod);
  return rods;
}

function usualLength(rods: Rod[]): UsualLength | undefined {
  if (rods.length < 4) return undefined;
  const length = median(rods.map(lengthOf));
  const spread = median(rods.map((rod) => Math.abs(lengthOf(rod) - length)));
  return { length, tolerance: Math.max(0.02 * length, 1.5 * spread) };
}

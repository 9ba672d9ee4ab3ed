import { median } from '../../../../lib/geometry/statistics.ts';
import { MAX_STICKS } from '../../schemas/scene.ts';
import { withItsEnds } from './ends.ts';
import { alongOf, isWithin, lengthOf, type Line, type Rod, rodThrough } from './rod.ts';
import { SeedIndex } from './seed-index.ts';
import { type Seed, SEEDS_PER_PX, seedsOf } from './seeds.ts';
import type { Surface } from '../pixels/surface.ts';
import { supportOf, traced, type UsualLength } from './trace.ts';
import { Votes } from './votes.ts';

/** These three are in widths of a stick. */
const MIN_SEEDED = 2;
const MIN_LENGTH = 6;
const MIN_SUPPORT = 4;
const MAX_LINES_TRIED = 250;

/**
 * Lines of seeds give rough rods. Then each is traced again, knowing what the others hide and how long they are, and
 * the seeds that are left over get a second search.
 */
export function findRods(surface: Surface): Rod[] {
  const seeds = seedsOf(surface);
  const index = new SeedIndex(seeds);
  let rods: Rod[] = [];
  for (let round = 0; round < 2 && rods.length <= MAX_STICKS; round++) {
    const spent = new Set(rods.flatMap((rod) => explainedBy(rod, index)));
    const votes = new Votes(
      surface,
      seeds.filter((seed) => !spent.has(seed)),
    );
    rods = pruned(surface, [...rods, ...proposals(surface, index, votes, spent)]);
    const usual = usualLength(rods);
    rods.forEach((rod, at) => {
      const own = seedsOn(surface, rod, index).filter(({ x, y }) => isWithin(rod, x, y, 1));
      const fitted = isEnough(surface, own) ? rodThrough(surface, own) : rod;
      rods[at] = traced(surface, fitted, rods.toSpliced(at, 1), usual);
    });
    rods = pruned(surface, rods);
  }
  rods.forEach((rod, at) => (rods[at] = withItsEnds(surface, rod, rods.toSpliced(at, 1))));
  const typical = median(rods.map(lengthOf));
  return rods.filter((rod) => lengthOf(rod) > 0.3 * typical).sort((a, b) => a.y - b.y);
}

const explainedBy = (rod: Rod, index: SeedIndex) =>
  index.along(rod, 0.4 * rod.width, 0.25).filter(({ x, y }) => isWithin(rod, x, y, 1));

const isEnough = (surface: Surface, seeds: Seed[]) => seeds.length >= SEEDS_PER_PX * MIN_SEEDED * surface.stickWidth;

const seedsOn = ({ stickWidth }: Surface, line: Line, index: SeedIndex) =>
  index.along(line, Math.max(1.2, 0.2 * stickWidth), 0.14);

/** The seeds that it uses are added to `spent`, and withdrawn from `votes`. */
function proposals(surface: Surface, index: SeedIndex, votes: Votes, spent: Set<Seed>): Rod[] {
  const freeOn = (line: Line) => seedsOn(surface, line, index).filter((seed) => !spent.has(seed));
  const rods: Rod[] = [];
  for (let tried = 0; tried < MAX_LINES_TRIED; tried++) {
    const strongest = votes.takeStrongest();
    if (strongest.votes < SEEDS_PER_PX * MIN_SEEDED * surface.stickWidth) break;
    const run = densestRun(surface, strongest.line, freeOn(strongest.line));
    const rod = grownFrom(surface, run, freeOn);
    const isStick = rod && lengthOf(rod) > MIN_LENGTH * surface.stickWidth;
    if (isStick) rods.push(rod);
    for (const seed of isStick ? run.concat(explainedBy(rod, index)) : run) {
      if (!spent.has(seed)) votes.withdraw(seed);
      spent.add(seed);
    }
  }
  return rods;
}

/** The most seeds with no bare table between them. */
function densestRun(surface: Surface, line: Line, seeds: Seed[]): Seed[] {
  const runs: Seed[][] = [];
  let previous = -Infinity;
  const placed = seeds.map((seed) => ({ seed, along: alongOf(line, seed.x, seed.y) }));
  for (const { seed, along } of placed.sort((a, b) => a.along - b.along)) {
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

function grownFrom(surface: Surface, run: Seed[], freeOn: (line: Line) => Seed[]): Rod | undefined {
  if (!isEnough(surface, run)) return undefined;
  const rough = traced(surface, rodThrough(surface, run));
  const own = freeOn(rough).filter(({ x, y }) => isWithin(rough, x, y, 1));
  return isEnough(surface, own) ? traced(surface, rodThrough(surface, own)) : undefined;
}

/** Drops, weakest first, the rods that show too little of their own. */
function pruned(surface: Surface, candidates: Rod[]): Rod[] {
  const margin = (rod: Rod, among: Rod[]) => {
    const widths = lengthOf(rod) / surface.stickWidth;
    const others = among.filter((other) => other !== rod);
    const needed = Math.max(MIN_SUPPORT, 0.1 * widths);
    return widths < MIN_LENGTH ? -Infinity : supportOf(surface, rod, others) - needed;
  };
  const doubtful = candidates
    .filter((rod) => margin(rod, candidates) < 0)
    .map((rod) => ({ rod, alone: margin(rod, []) / lengthOf(rod) }))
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

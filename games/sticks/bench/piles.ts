// The seeded piles of the benchmarks of sticks, and their truth.
import { isFailure } from '../../../contracts/messages/failure.ts';
import { pairSticks } from '../rules/pairing.ts';
import { meetingOf } from '../rules/segments.ts';
import type { Pile, Stick } from '../schemas/scene.ts';
import type { Look } from '../simulate/draw.ts';
import { type Drop, RigidPile } from '../simulate/pile.ts';

export interface Options {
  piles: number;
  firstSeed: number;
}

export const dropOf = (seed: number): Drop => (seed % 2 ? 'scattered' : 'bundle');

export const deal = (sticks: number, seed: number) => RigidPile.deal(sticks, dropOf(seed), seed);

export const lookOf = (seed: number): Look => ({
  table: (['dark', 'light', 'wood'] as const)[seed % 3]!,
  paint: (['many', 'banded', 'two', 'one'] as const)[(seed >> 1) % 4]!,
  seed,
});

export const unlessRefused = (error: unknown) => {
  if (!isFailure(error, 'unsure', 'unknown-game')) throw error;
  return undefined;
};

/** Crossings count hidden ones too. */
export function compareWithTruth(seen: Pile, truth: Pile) {
  const found = pairSticks(seen.sticks, truth.sticks);
  const stickOf = (id: number) => truth.sticks.find((stick) => stick.id === id)!;
  const crossings = truth.crossings.filter(({ top, bottom }) => meetingOf(stickOf(top), stickOf(bottom)).apart === 0);
  const judged = crossings.filter((real) =>
    seen.crossings.some(({ top, bottom }) => top === found.get(real.top) && bottom === found.get(real.bottom)),
  );
  return {
    sticks: truth.sticks.length,
    found: found.size,
    extra: seen.sticks.length - found.size,
    crossings: crossings.length,
    judged: judged.length,
  };
}

export function leastCovered({ sticks, crossings }: Pile): Stick[] {
  const loads = sticks.map(({ id }) => crossings.filter(({ bottom }) => bottom === id).length);
  return sticks.filter((_, index) => loads[index] === Math.min(...loads));
}

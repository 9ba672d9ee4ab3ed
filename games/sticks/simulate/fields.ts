// What the sticks add to the simulator's messages.
import { z } from 'zod';
import type { WorldReport } from '../../../contracts/lab/simulation.ts';
import { Vector } from '../../../contracts/rig/camera-model.ts';
import { PileDeal } from '../schemas/clearing.ts';

export const PileTruth = z.object({
  sticks: z.array(z.object({ id: z.int(), a: Vector, b: Vector })).describe('The ends of those that lie on the mat.'),
  held: z.boolean(),
  inBin: z.int(),
  lifts: z
    .array(
      z.object({
        stick: z.int().optional().describe('Absent if the jaws closed on nothing.'),
        jawsMovedMm: z.number().describe('The furthest that another stick had moved when the jaws had closed.'),
        movedMm: z.number().describe('The same, by the time that the pile was at rest again.'),
      }),
    )
    .describe('One for each time that the jaws came down, or a person took a stick.'),
});
export type PileTruth = z.infer<typeof PileTruth>;

/** A lift that moves another stick further than this has disturbed the pile. */
export const DISTURBED_MM = 1;

export type PileWorld = WorldReport & { sticks?: PileTruth };

export const SIMULATED = {
  deal: { sticks: PileDeal.optional().describe('How many sticks, and how they are dropped.') },
  world: { sticks: PileTruth.optional() },
};

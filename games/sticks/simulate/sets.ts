import type { PlayArea } from '../../../contracts/rig/rig.ts';
import type { Jaws } from '../../../contracts/rig/tool.ts';

export interface StickSize {
  lengthMm: number;
  thicknessMm: number;
}

export const STICK: StickSize = { lengthMm: 180, thicknessMm: 3 };

/** Sticks, the mat that they are dropped on, the bin, and the gripper that suits them. */
export interface StickSet extends StickSize {
  mat: PlayArea;
  bin: PlayArea;
  jawsMm: Jaws;
}

/** Cocktail sticks, since a bundle of full-size ones falls far beyond the simulated bed. */
export const SMALL_SET: StickSet = {
  lengthMm: 80,
  thicknessMm: 2,
  mat: { xMm: [2, 218], yMm: [42, 194] },
  bin: { xMm: [25, 195], yMm: [201, 223] },
  jawsMm: { opening: 5, thickness: 0.7, width: 3 },
};

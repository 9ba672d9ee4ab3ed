// Wires and rails: the sides of a cell that they reach are the bits of a hexadecimal digit.
import type { Point } from '../../../../contracts/messages/geometry.ts';

export const [RIGHT, UP, LEFT, DOWN] = [1, 2, 4, 8];

/** Anticlockwise from the right, so that opposite sides lie two apart. */
export const SIDES: readonly { bit: number; step: Point }[] = [
  { bit: RIGHT, step: [1, 0] },
  { bit: UP, step: [0, -1] },
  { bit: LEFT, step: [-1, 0] },
  { bit: DOWN, step: [0, 1] },
];

export const armCount = (arms: number): number => SIDES.filter(({ bit }) => arms & bit).length;

/** By so many quarters, anticlockwise. */
export const turned = (arms: number, quarters: number): number => ((arms << quarters) | (arms >> (4 - quarters))) & 15;

/** For a terminal. */
export const drawArms = (arms: number): string => '.╶╵└╴─┘┴╷┌│├┐┬┤┼'[arms]!;

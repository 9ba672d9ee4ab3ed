import type { Dice } from './dice.ts';
import type { Styles } from './specimen.ts';

export interface Face {
  family: string;
  weight: number;
}

export function anyFace(dice: Dice, styles: Styles): Face {
  return { family: styles === 'unseen' ? 'Liberation Serif' : 'DejaVu Sans', weight: dice.pick([400, 700]) };
}

/** For a canvas. */
export const fontOf = ({ family, weight }: Face, sizePx: number): string => `${weight} ${sizePx}px "${family}"`;

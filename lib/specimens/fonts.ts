import { GlobalFonts } from '@napi-rs/canvas';
import type { Dice } from './dice.ts';
import type { Styles } from './specimen.ts';

export interface Face {
  family: string;
  weight: number;
}

/** The weights of each family. What phones, desktops and newspapers use most is listed more often. */
type Families = Record<string, number[]>;

const PRINT: Record<Styles, Families> = {
  trained: {
    Roboto: [300, 300, 300, 400, 400, 400, 400, 400, 400, 500, 500, 700, 700, 900],
    'Roboto Condensed': [300, 400, 700],
    'Roboto Slab': [300, 400, 700],
    'DejaVu Sans': [200, 400, 400, 400, 400, 700, 700, 700, 700],
    'DejaVu Sans Mono': [400, 700],
    'DejaVu Serif': [400, 700],
    'Nimbus Sans': [400, 400, 400, 400, 400, 700, 700, 700, 700],
    'Nimbus Sans Narrow': [400, 700],
    'Nimbus Roman': [400, 400, 400, 700, 700],
    'Nimbus Mono PS': [400, 700],
    'Liberation Sans': [400, 400, 400, 400, 400, 700, 700, 700],
    'Liberation Sans Narrow': [400, 700],
    'Liberation Serif': [400, 400, 700, 700],
    'Open Sans': [300, 400, 400, 600, 700, 800],
    'Open Sans Condensed': [700],
    Lato: [300, 400, 700, 900],
    Inter: [200, 300, 400, 400, 500, 600, 800],
    Carlito: [400, 400, 700],
    FreeSans: [400, 600],
    'URW Gothic': [400, 600],
    'URW Bookman': [300, 600],
    C059: [400, 700],
    P052: [400, 700],
    'Old Standard TT': [400, 700],
    'Linux Libertine O': [400, 700],
    'Linux Biolinum O': [400, 700],
    'Gillius ADF': [400, 700],
    'League Spartan': [350, 500, 700],
    Quicksand: [400, 700],
    Comfortaa: [300, 700],
    Dosis: [400, 700],
    Manrope: [300, 500, 800],
    Karla: [400, 700],
    Play: [400, 700],
    B612: [400, 700],
    Andika: [400, 700],
    Go: [400, 600],
    Hack: [400],
    Inconsolata: [500],
    'JetBrains Mono': [300, 700],
    'Yanone Kaffeesatz': [400],
    'Comic Neue': [700],
    'WenQuanYi Micro Hei': [400],
  },
  unseen: {
    Cantarell: [300, 400, 700],
    'Clear Sans': [400, 700],
    Cabin: [400, 600],
    'PT Sans': [400, 700],
    'PT Sans Narrow': [400, 700],
    Caladea: [400, 700],
    'Charis SIL': [400, 700],
    'Liberation Mono': [400, 700],
  },
};

const HANDS: Record<Styles, Families> = {
  trained: { 'Humor Sans': [400], DkgHandwriting: [500, 700], Breip: [500], Purisa: [400, 700], 'Comic Neue': [400] },
  unseen: { Rufscript: [400] },
};

function pick(dice: Dice, families: Families): Face {
  const faces = Object.entries(families).flatMap(([family, weights]) => weights.map((weight) => ({ family, weight })));
  const face = dice.pick(faces);
  // A canvas would silently draw with another font, and the same dice would give other pictures.
  if (!GlobalFonts.has(face.family)) {
    throw new Error(
      `The font ${face.family} is missing. "scripts/setup --fonts" installs those in lib/specimens/font-packages.txt.`,
    );
  }
  return face;
}

/** Each has digits of one height, and the signs + - × ÷. */
export const anyFace = (dice: Dice, styles: Styles): Face => pick(dice, PRINT[styles]);

/** Handwriting: digits and letters only. */
export const anyHand = (dice: Dice, styles: Styles): Face => pick(dice, HANDS[styles]);

/** For a canvas, which takes only whole hundreds as weights. */
export const fontOf = ({ family, weight }: Face, sizePx: number): string =>
  `${Math.floor(weight / 100) * 100} ${sizePx.toFixed(2)}px "${family}"`;

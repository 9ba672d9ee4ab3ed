import { lightnessOf, mixed } from '../../../lib/specimens/colours.ts';
import { type Dice, grey, type Rgb } from '../../../lib/specimens/dice.ts';
import type { Styles } from '../../../lib/specimens/specimen.ts';
import type { Theme } from './look.ts';

const [BLACK, WHITE] = [grey(0), grey(255)];

/** `desktop` and `night` are the app's own colours, as the simulator shows them. */
const PORTS = {
  trained: [
    'desktop',
    'desktop',
    'night',
    'android',
    'android',
    'ios',
    'web',
    'web',
    'e-reader',
    'e-reader',
    'printed',
    'dark',
    'faint',
    'random',
    'random',
  ],
  unseen: ['sepia', 'slate', 'mint', 'newsprint'],
} as const;
export type Port = (typeof PORTS)[Styles][number];

export const anyPort = (dice: Dice, styles: Styles): Port => dice.pick<Port>(PORTS[styles]);

export const isGrey = (port: Port): boolean => ['e-reader', 'printed', 'newsprint'].includes(port);

function paperAndInk(dice: Dice, port: Port): [Rgb, Rgb] {
  const [light, dark] = [dice.tinted(grey(dice.between(195, 250)), 0.1), dice.tinted(grey(dice.between(5, 55)), 0.5)];
  const known: Partial<Record<Port, [Rgb, Rgb]>> = {
    desktop: [grey(213), BLACK],
    night: [BLACK, WHITE],
    android: [grey(dice.between(200, 216)), BLACK],
    ios: [grey(204), BLACK],
    web: [grey(dice.between(212, 242)), BLACK],
    'e-reader': [WHITE, BLACK],
    printed: [grey(dice.between(235, 255)), grey(dice.between(0, 50))],
    faint: [grey(dice.between(190, 250)), grey(dice.between(0, 70))],
    dark: [dice.pick([BLACK, dark]), light],
    sepia: [
      [240, 224, 192],
      [72, 48, 28],
    ],
    slate: [
      [38, 50, 64],
      [222, 230, 236],
    ],
    mint: [
      [206, 234, 220],
      [16, 52, 60],
    ],
    newsprint: [
      [226, 222, 210],
      [44, 42, 46],
    ],
  };
  return known[port] ?? [light, dark];
}

export function themeOf(dice: Dice, port: Port): Theme {
  const [paper, ink] = paperAndInk(dice, port);
  const isDark = paper[1] < ink[1];
  const shade = (share: number) => mixed(paper, ink, share);
  const spread = port === 'random' || port === 'dark' ? 0.25 : 0.04;

  const depth = dice.between(0.13, 0.3);
  const pen = dice.pick<Rgb>([
    [0, 130, 0],
    [0, 130, 0],
    [0, 150, 0],
    [20, 70, 200],
  ]);
  const tone = (low: number, high: number) => dice.tinted(grey(dice.between(low, high)), isGrey(port) ? 0 : spread / 3);
  const lightened = (colour: Rgb) =>
    isDark ? mixed(colour, dice.pick([WHITE, colour.map((value) => 2 * value) as Rgb]), 0.45) : colour;
  return {
    isDark,
    paper,
    ink,
    shade,
    line: shade(port === 'faint' || isDark ? dice.between(0.35, 0.9) : dice.pick([1, 1, dice.between(0.6, 1)])),
    faint: shade(port === 'faint' ? dice.between(0.07, 0.2) : dice.scale(0.17, isGrey(port) ? 1 : 0.65)),
    entry: isGrey(port) ? shade(dice.between(0.4, 0.55)) : lightened(dice.tinted(pen, spread)),
    note: isGrey(port) ? shade(dice.between(0.45, 1)) : lightened(dice.tinted([105, 105, 210], spread)),
    error: isGrey(port) ? shade(dice.between(0.45, 0.6)) : dice.tinted([255, 20, 20], spread / 2),
    black: isDark ? shade(dice.between(0.3, 0.45)) : ink,
    white: WHITE,
    tones: [tone(25, 62), tone(112, isGrey(port) ? 170 : 140), tone(205, 238)],
    paint: (colour) => (isGrey(port) ? grey(lightnessOf(colour) * dice.between(0.5, 1)) : dice.tinted(colour, spread)),
    wash(colour) {
      if (isGrey(port)) return shade(dice.between(0.13, 0.33));
      return mixed(paper, dice.tinted(colour, spread), spread > 0.1 ? dice.between(0.55, 1) : 1);
    },
    bevel: (colour) => [
      colour.map((value) => value + 200 * depth) as Rgb,
      colour.map((value) => value - 200 * depth) as Rgb,
    ],
  };
}

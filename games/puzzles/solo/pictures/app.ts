// Sudoku in other apps and on web sites.
import { range } from '../../../../lib/geometry/statistics.ts';
import { anyHue, css, lightnessOf, mixed } from '../../../../lib/specimens/colours.ts';
import { type Dice, grey, type Rgb } from '../../../../lib/specimens/dice.ts';
import { anyFace } from '../../../../lib/specimens/fonts.ts';
import type { Styles } from '../../../../lib/specimens/specimen.ts';
import { type Palette, paintControls } from './controls.ts';
import { type Deal, played } from './deal.ts';
import { type Look, paintGrid } from './grid.ts';
import { newSheet, type Drawn } from './sheet.ts';

const THEMES = {
  trained: ['light', 'light', 'light', 'light', 'dark', 'dark', 'pastel', 'deep'],
  unseen: ['light', 'dark', 'sepia', 'slate'],
} as const;

const RULINGS = ['ruled', 'ruled', 'ruled', 'faint', 'frameless', 'tiles', 'broken'] as const;

export function onScreen(dice: Dice, styles: Styles, whole: Deal): Drawn {
  const isBegun = dice.chance(0.7);
  const [entered, noted, most] = [dice.between(-0.1, 0.8), dice.between(-0.6, 1.4), dice.whole(2, 8)];
  const deal = isBegun ? played(dice, whole, entered, noted, most) : played(dice, whole, 0, 0, 0);
  const [theme, ruling] = [dice.pick<keyof typeof GROUNDS>(THEMES[styles]), dice.pick(RULINGS)];
  const palette = paletteOf(dice, GROUNDS[theme](dice));
  const [near, far] = [() => dice.scale(0.012, 0.12), () => dice.between(0.15, 0.55)];
  const edge = near();
  const margins = dice.pick([
    [far(), edge, far(), edge],
    [far(), edge, far(), edge],
    [near() + 0.1, far(), near(), far()],
    [near(), near(), near(), near()],
  ]);
  const sheet = newSheet(dice, styles, deal.side, margins, palette.backdrop);
  paintControls(sheet, deal.side, palette);
  const look = { ...rulesOf(dice, palette, ruling, deal.side), ...typeOf(dice, styles, palette, deal.side) };
  const shades = dice.pick(['none', 'none', 'none', 'blocks', 'clues', 'discs']);
  paintGrid(
    sheet.pen,
    dice,
    deal,
    { ...look, ...fillsOf(dice, deal, palette, shades, ruling === 'tiles') },
    sheet.site,
  );
  const showsBlocks = ruling === 'tiles' || look.thick !== look.thin || shades === 'blocks';
  return { sheet, deal, showsBlocks, style: `app, ${theme}, ${ruling}` };
}

const GROUNDS = {
  light: (dice: Dice) => grey(Math.min(1, dice.between(0.88, 1.1))),
  dark: (dice: Dice) => grey(Math.max(0, dice.between(-0.05, 0.22))),
  pastel: (dice: Dice) => mixed(grey(dice.between(0.85, 1)), anyHue(dice), dice.between(0.04, 0.25)),
  deep: (dice: Dice) => mixed(grey(dice.between(0.03, 0.2)), anyHue(dice), dice.between(0.05, 0.25)),
  sepia: (dice: Dice) => dice.tinted([0.87, 0.79, 0.63], 0.03),
  slate: (dice: Dice) => dice.tinted([0.25, 0.29, 0.34], 0.08),
};

function paletteOf(dice: Dice, ground: Rgb): Palette {
  const isDark = ground[1] < 0.5;
  const ink = dice.tinted(grey(isDark ? dice.between(0.7, 1) : dice.between(0, 0.3)), isDark ? 0.04 : 0.3);
  const hue: Rgb = dice.chance(0.45) ? dice.tinted([0.1, 0.4, 1], 0.4) : anyHue(dice);
  const accent = mixed(hue, grey(isDark ? 1 : 0), isDark ? dice.between(0.25, 0.45) : dice.between(0.1, 0.4));
  const backdrop = dice.chance(0.6)
    ? ground
    : dice.chance(0.7)
      ? mixed(ground, accent, dice.between(0.05, 0.25))
      : dice.anyColour();
  return { ground, ink, accent, backdrop };
}

function rulesOf(dice: Dice, { ground, ink, accent }: Palette, ruling: (typeof RULINGS)[number], side: number) {
  const full = dice.chance(0.75) ? ink : accent;
  const rule = (strength: number, width: number) => ({ ink: css(mixed(ground, full, strength)), width });
  const strength = ruling === 'faint' ? dice.between(0.06, 0.2) : dice.scale(0.18, 1);
  const thin = rule(strength, dice.scale(0.012, 0.04));
  const isOneWeight = side === 9 && dice.chance(0.2);
  const heavy = rule(
    dice.between(Math.min(1, strength + 0.2), 1),
    thin.width * dice.between(strength > 0.5 ? 1.8 : 1, 3),
  );
  const thick = isOneWeight ? thin : heavy;
  if (ruling === 'tiles') {
    const tiles = {
      gap: dice.between(0.03, 0.12),
      blockGap: dice.between(0.04, 0.16),
      rounding: dice.pick([0, 0.08, 0.2]),
    };
    return { tiles, rounding: 0 };
  }
  const hasFrame = ruling !== 'frameless' && (ruling !== 'broken' || dice.chance(0.4));
  return {
    thin,
    thick,
    frame: hasFrame ? dice.pick([thick, thick, thick, thin]) : undefined,
    rounding: dice.chance(0.2) ? dice.between(0.08, 0.3) : 0,
    shortBy: ruling === 'broken' ? dice.between(0.08, 0.22) : 0,
  };
}

/** Entries differ from clues by their colour, or by being paler or thinner. */
function typeOf(dice: Dice, styles: Styles, { ground, ink, accent }: Palette, side: number) {
  const [face, height] = [anyFace(dice, styles), dice.between(0.36, 0.64)];
  const byWeight = dice.chance(0.2);
  const clue = { face: byWeight ? { ...face, weight: 700 } : face, ink: css(ink), height };
  const offset: [number, number] = [dice.around(0.02), dice.around(0.05)];
  const entry = byWeight
    ? { face: { ...face, weight: dice.pick([300, 400]) }, ink: css(mixed(ink, ground, dice.between(0, 0.35))) }
    : { face, ink: css(accent) };
  const note = css(mixed(dice.pick([ink, ink, accent]), ground, dice.between(0, 0.45)));
  return {
    clue: { ...clue, offset },
    entry: { ...entry, height, offset },
    note: { face, ink: note, height: dice.between(0.48, 0.72) / Math.max(3, Math.ceil(Math.sqrt(side))) },
    notesAre: dice.pick(['spread', 'spread', 'spread', 'spread', 'centred', 'on top'] as const),
  };
}

function fillsOf(dice: Dice, { side, block, cells }: Deal, palette: Palette, shades: string, areTiles: boolean) {
  const { ground, ink, accent, backdrop } = palette;
  const base =
    areTiles && Math.abs(lightnessOf(backdrop) - lightnessOf(ground)) < 0.07
      ? mixed(backdrop, ink, dice.between(0.1, 0.22))
      : ground;
  const wash = (colour: Rgb, low: number, high: number) => css(mixed(base, colour, dice.between(low, high)));
  const hue = dice.chance(0.5) ? accent : anyHue(dice);
  const [shade, cross, chosen, same] = [
    wash(dice.pick([ink, accent]), 0.06, 0.22),
    wash(hue, 0.08, 0.35),
    wash(hue, 0.3, 0.65),
    wash(hue, 0.2, 0.45),
  ];
  const [column, row] = dice.chance(0.6)
    ? (range(2).map(() => dice.whole(0, side - 1)) as [number, number])
    : [-side, -side];
  const [marksLines, marksBlock, marksDigits] = [dice.chance(0.7), dice.chance(0.5), dice.chance(0.6)];
  const digitAt = (x: number, y: number) => cells[y * side + x]?.clue ?? cells[y * side + x]?.entry;
  const blockAt = (x: number, y: number) => Math.floor(x / block.width) + Math.floor(y / block.height) * 101;
  const isClue = (x: number, y: number) => cells[y * side + x]!.clue !== undefined;
  return {
    fillAt(this: void, x: number, y: number) {
      if (x === column && y === row) return chosen;
      if (marksDigits && digitAt(x, y) && digitAt(x, y) === digitAt(column, row)) return same;
      if (marksLines && (x === column || y === row || (marksBlock && blockAt(x, y) === blockAt(column, row))))
        return cross;
      return (shades === 'blocks' && blockAt(x, y) % 2) || (shades === 'clues' && isClue(x, y)) ? shade : css(base);
    },
    discAt: (x, y) => (shades === 'discs' && isClue(x, y) ? shade : undefined),
  } satisfies Partial<Look>;
}

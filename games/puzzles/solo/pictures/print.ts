// Sudoku in newspapers, books and calendars.
import { range } from '../../../../lib/geometry/statistics.ts';
import { anyHue, css, mixed } from '../../../../lib/specimens/colours.ts';
import { type Dice, grey, type Rgb } from '../../../../lib/specimens/dice.ts';
import { anyFace } from '../../../../lib/specimens/fonts.ts';
import type { Styles } from '../../../../lib/specimens/specimen.ts';
import { type Deal, played } from './deal.ts';
import { type Look, paintGrid } from './grid.ts';
import { anyWriter } from './handwriting.ts';
import { paintPage, smudge } from './page.ts';
import { newSheet, type Drawn, type Sheet } from './sheet.ts';

const TINTS = {
  trained: [
    'plain',
    'plain',
    'plain',
    'plain',
    'plain',
    'all',
    'blocks',
    'blocks',
    'clues',
    'a few',
    'cells',
    'rainbow',
  ],
  unseen: ['plain', 'plain', 'blocks', 'a few', 'bands'],
} as const;

type Tint = (typeof TINTS)[Styles][number];

export function printed(dice: Dice, styles: Styles, whole: Deal): Drawn {
  const isBegun = whole.side <= 9 && dice.chance(0.4);
  const [entered, noted] = [dice.between(-0.2, 0.9), dice.between(-0.2, 0.6)];
  const deal = isBegun ? played(dice, whole, entered, noted, 4) : played(dice, whole, 0, 0, 0);
  const paper = dice.chance(0.85) ? dice.tinted(grey(dice.between(0.72, 0.98)), 0.04) : pale(dice);
  const margins = range(4).map(() => dice.scale(0.04, 0.55));
  margins[dice.whole(0, 3)] = dice.between(0.1, 0.55);
  const sheet = newSheet(dice, styles, deal.side, margins, paper);
  const tint = dice.pick<Tint>(TINTS[styles]);
  const look = printedLook(dice, styles, deal, paper, tint);
  paintPage(sheet, whole, look, paper);
  paintGrid(sheet.pen, dice, deal, look, sheet.site);
  if (dice.chance(0.4)) paintOverleaf(sheet, dice, played(dice, whole, 0, 0, 0), look);
  if (dice.chance(isBegun ? 0.6 : 0.25)) smudge(sheet, deal.side);
  const showsBlocks = look.thick !== look.thin || tint === 'blocks' || tint === 'rainbow';
  return { sheet, deal, showsBlocks, style: `print, ${tint}${isBegun ? ', begun' : ''}` };
}

/** In a book, the puzzle on the back of the page shows through, mirrored and nearly cell for cell. */
function paintOverleaf({ pen, site }: Sheet, dice: Dice, deal: Deal, look: Look): void {
  const [across, down] = [dice.around(0.2 * site.cell), dice.around(0.2 * site.cell)];
  pen.save();
  pen.globalAlpha = dice.between(0.05, 0.22);
  pen.transform(-1, 0, 0, 1, 2 * site.left + deal.side * site.cell + across, down);
  paintGrid(
    pen,
    dice,
    deal,
    { ...look, fillAt: () => undefined, thin: undefined, thick: undefined, frame: undefined },
    site,
  );
  pen.restore();
}

const pale = (dice: Dice): Rgb => mixed(grey(dice.between(0.85, 1)), anyHue(dice), dice.between(0.08, 0.3));

function printedLook(dice: Dice, styles: Styles, deal: Deal, paper: Rgb, tint: Tint): Look {
  const black = dice.tinted(grey(dice.between(0.02, 0.28)), 0.15);
  const coloured = () => mixed(black, dice.chance(0.4) ? [1, 0.15, 0.15] : anyHue(dice), dice.between(0.4, 0.8));
  const ruling = dice.chance(0.8) ? black : coloured();
  const faded = dice.chance(0.55) ? 0 : dice.between(0.2, 0.75);
  const dashes = dice.chance(0.07) ? [dice.scale(0.03, 0.15), dice.scale(0.03, 0.1)] : undefined;
  const thin = { ink: css(mixed(ruling, paper, faded)), width: dice.scale(0.01, 0.04), dashes };
  const isOneWeight = deal.side === 9 && !dashes && tint !== 'bands' && dice.chance(0.22);
  const thick = isOneWeight ? thin : { ink: css(ruling), width: Math.min(0.13, thin.width + dice.scale(0.015, 0.09)) };
  const isReversed = tint !== 'plain' && tint !== 'clues' && tint !== 'a few' && dice.chance(0.15);
  const lead = dice.chance(0.5)
    ? grey(dice.between(0.2, 0.5))
    : dice.pick<Rgb>([[0.1, 0.15, 0.55], grey(0.1), [0.7, 0.1, 0.15]]);
  const hand = anyWriter(dice, styles, css(dice.tinted(lead, 0.15), dice.between(0.7, 1)));
  const height = dice.between(0.36, 0.7);
  const astray = dice.chance(0.3) ? Math.min(0.12, 0.42 - height / 2) : 0.03;
  return {
    fillAt: tintsOf(dice, deal, paper, tint, isReversed),
    thin: isReversed ? { ink: css(paper), width: thin.width + 0.02 } : thin,
    thick: isReversed && dice.chance(0.5) ? { ink: css(paper), width: thick.width + 0.06 } : thick,
    frame: dice.chance(0.05) ? thin : { ink: css(ruling), width: thick.width * dice.pick([1, 1, 1, 1.5]) },
    rounding: tint === 'plain' && dice.chance(0.2) ? dice.between(0.1, 0.4) : 0,
    clue: {
      face: anyFace(dice, styles),
      ink: css(dice.chance(0.8) ? black : coloured()),
      height,
      stretch: dice.chance(0.3) ? dice.between(0.8, 1.2) : 1,
      offset: [dice.around(astray), dice.around(astray)],
    },
    entry: hand,
    note: { ...hand, height: dice.between(0.17, 0.3), nib: hand.nib * 0.8 },
    notesAre: dice.pick(['spread', 'centred', 'on top', 'on top']),
  };
}

function tintsOf(dice: Dice, { side, block, cells }: Deal, paper: Rgb, tint: Tint, isWhole: boolean): Look['fillAt'] {
  const anyTint = () =>
    css(mixed(paper, dice.chance(0.4) ? grey(0.3) : mixed(anyHue(dice), grey(0.4), 0.3), dice.between(0.15, 0.45)));
  const [ink, rest] = [anyTint(), isWhole || dice.chance(0.15) ? anyTint() : undefined];
  const [parity, rainbow] = [dice.whole(0, 1), range(side).map(anyTint)];
  const few = range(dice.whole(1, 5)).map(() => dice.whole(0, cells.length - 1));
  if (dice.chance(0.5)) few.push(...range(3, dice.whole(0, cells.length - 3)));
  return (x, y) => {
    const [across, down] = [Math.floor(x / block.width), Math.floor(y / block.height)];
    if (tint === 'rainbow') return rainbow[down * block.height + across];
    const isTinted = {
      plain: false,
      all: true,
      blocks: (across + down) % 2 === parity,
      bands: down % 2 === parity,
      cells: (x + y) % 2 === parity,
      clues: cells[y * side + x]!.clue,
      'a few': few.includes(y * side + x),
    }[tint];
    return isTinted ? ink : rest;
  };
}

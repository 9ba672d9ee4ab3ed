import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../geometry/statistics.ts';
import { plus } from '../../geometry/vectors.ts';
import { along, disc, line, polygon, ring, slab } from '../brush.ts';
import { css, mixed, shaded, vivid } from '../colours.ts';
import { type Dice, grey, type Rgb } from '../dice.ts';
import { anyHand } from '../fonts.ts';
import type { Specimen } from '../specimen.ts';
import { CAPITALS } from './marks.ts';
import {
  anySheet,
  frame,
  latticeOfMiddles,
  middleOf,
  rule,
  type Sheet,
  SIGNS,
  someCells,
  type Stranger,
  tile,
} from './sheet.ts';

const square = (side: number) => ({ width: side, height: side });
const anyMedium = (dice: Dice) => dice.pick(['solid', 'solid', 'solid', 'file', 'file', 'screen'] as const);
const anyWood = (dice: Dice) => shaded(dice.tinted([0.85, 0.68, 0.42], 0.1), dice.between(0.7, 1.15));

/** Turned pieces: `profile` gives the radius at each tenth of a cell above the board. */
function standing(
  { toCanvas, pixel }: Sheet,
  pieces: { at: Point; colour: Rgb; profile: number[] }[],
): Specimen['raise'] {
  return (picture, project) => {
    const nearness = (at: Point) => distance(project(toCanvas(at), 0), project(toCanvas(plus(at, [1, 0])), 0));
    for (const { at, colour, profile } of pieces.toSorted((a, b) => nearness(a.at) - nearness(b.at))) {
      profile.forEach((radius, level) => {
        const rim = range(14).map((step) =>
          project(toCanvas(along(at, (step * Math.PI) / 7, radius)), level / 10 / pixel),
        );
        polygon(picture, rim, css(shaded(colour, 0.65 + (0.35 * (level + 1)) / profile.length)));
      });
    }
  };
}

const COUNTER = [0.41, 0.41];
const PAWN = [0.33, 0.3, 0.2, 0.14, 0.12, 0.12, 0.18, 0.18, 0.1];
const KING = [0.37, 0.35, 0.25, 0.2, 0.17, 0.15, 0.14, 0.14, 0.22, 0.15, 0.2, 0.23, 0.12, 0.07];

export const chequered: Stranger = (dice, styles) => {
  const isChess = dice.chance(0.6);
  const light = dice.pick([anyWood(dice), dice.tinted(grey(0.92), 0.06)]);
  const dark = dice.pick([
    shaded(anyWood(dice), dice.between(0.35, 0.75)),
    shaded(vivid(dice), 0.65),
    grey(dice.between(0.05, 0.6)),
  ]);
  const wishes = { medium: anyMedium(dice), paper: dice.pick([light, dark, dice.anyColour()]) };
  const sheet = anySheet(
    isChess ? 'chess' : 'draughts',
    square(isChess ? 8 : dice.pick([8, 10])),
    dice,
    styles,
    wishes,
  );
  for (const cell of sheet.cells) tile(sheet, cell, (cell[0] + cell[1]) % 2 ? dark : light);
  const sides = [dice.tinted(grey(0.92), 0.08), dice.pick<Rgb>([grey(0.1), grey(0.1), [0.55, 0.12, 0.08]])];
  const pieces = someCells(sheet, 0.08, 0.55)
    .filter(([x, y]) => isChess || (x + y) % 2)
    .map((cell) => ({
      at: middleOf(cell),
      colour: dice.pick(sides),
      profile: isChess ? dice.pick([PAWN, KING]) : COUNTER,
    }));
  if (!isChess || wishes.medium === 'solid') return { ...sheet.specimen, raise: standing(sheet, pieces) };
  for (const { at, colour } of pieces) {
    const rank = dice.whole(0, 5);
    sheet.write('♚♛♜♝♞♟'[rank]!, at, 0.95, colour, SIGNS);
    sheet.write('♔♕♖♗♘♙'[rank]!, at, 0.95, grey(0), SIGNS);
  }
  return sheet.specimen;
};

export const othello: Stranger = (dice, styles) => {
  const green = shaded([dice.between(0, 0.25), 0.55, dice.between(0.1, 0.4)], dice.between(0.45, 1.3));
  const wishes = { medium: anyMedium(dice), paper: dice.pick([green, grey(0.08), grey(0.08), anyWood(dice)]) };
  const sheet = anySheet('othello', square(dice.pick([6, 8, 8, 8, 8])), dice, styles, wishes);
  slab(sheet.brush, [0, 0], [sheet.width, sheet.height], 0, css(green));
  rule(sheet, dice.scale(0.02, 0.08), dice.chance(0.85) ? shaded(green, dice.between(0, 0.4)) : grey(0.85));
  for (const x of [2, sheet.width - 2]) for (const y of [2, sheet.height - 2]) disc(sheet.brush, [x, y], 0.07, 'black');
  const reach = dice.between(1.2, 6.5);
  const pieces = sheet.cells
    .map(middleOf)
    .filter((at) => distance(at, [sheet.width / 2, sheet.height / 2]) < reach * dice.between(0.6, 1))
    .map((at) => ({
      at: along(at, dice.around(4), wishes.medium === 'solid' ? 0.05 : 0),
      colour: grey(dice.pick([0.07, 0.95])),
      profile: COUNTER,
    }));
  return { ...sheet.specimen, raise: standing(sheet, pieces) };
};

export const xiangqi: Stranger = (dice, styles) => {
  const wishes = {
    medium: anyMedium(dice),
    paper: dice.pick([anyWood(dice), dice.tinted(grey(0.9), 0.06)]),
    margin: 0.5,
  };
  const sheet = anySheet('xiangqi', { width: 8, height: 9 }, dice, styles, wishes);
  const { brush, paper, ink } = sheet;
  const [weight, face] = [dice.scale(0.02, 0.05), { family: 'WenQuanYi Micro Hei', weight: 400 }];
  rule(sheet, weight, ink);
  slab(brush, [weight, 4 + weight / 2], [8 - 2 * weight, 1 - weight], 0, css(paper));
  sheet.write('楚 河        漢 界', [4, 4.5], 0.6, ink, face);
  for (const y of [0, 7])
    for (const x of [3, 5])
      line(
        brush,
        [
          [x, y],
          [8 - x, y + 2],
        ],
        weight,
        css(ink),
      );
  const body = css(dice.pick([anyWood(dice), grey(0.95)]));
  const sides: Rgb[] = [[0.75, 0.1, 0.1], dice.pick<Rgb>([grey(0.05), [0, 0.35, 0.25]])];
  for (const at of range(dice.whole(6, 32)).map((): Point => [dice.whole(0, 8), dice.whole(0, 9)])) {
    const colour = dice.pick(sides);
    disc(brush, plus(at, [0.04, 0.05]), 0.45, css(grey(0), 0.4));
    disc(brush, at, 0.44, body);
    ring(brush, at, 0.36, 0.03, css(colour));
    sheet.write(dice.pick([...'車馬象士將炮卒兵相帥']), at, 0.5, colour, face);
  }
  return sheet.specimen;
};

export const noughtsAndCrosses: Stranger = (dice, styles) => {
  const side = dice.pick([3, 3, 3, 4]);
  const sheet = anySheet('noughts-and-crosses', square(side), dice, styles);
  const { brush, ink } = sheet;
  const [weight, face, filled] = [
    dice.scale(0.02, 0.1),
    dice.chance(0.5) ? anyHand(dice, styles) : undefined,
    dice.pick([0, 0.5, 0.9]),
  ];
  for (const at of range(side - 1, 1)) {
    line(
      brush,
      [
        [at, 0],
        [at, side],
      ],
      weight,
      css(ink),
    );
    line(
      brush,
      [
        [0, at],
        [side, at],
      ],
      weight,
      css(ink),
    );
  }
  const isFramed = dice.chance(0.4);
  if (isFramed) frame(sheet, weight, ink);
  const colours = dice.chance(0.5) ? [ink, ink] : [vivid(dice), vivid(dice)];
  for (const cell of sheet.cells) {
    const player = dice.whole(0, 1);
    if (dice.chance(filled)) sheet.write('XO'[player]!, middleOf(cell), 0.75, colours[player], face);
  }
  return isFramed ? sheet.specimen : { ...sheet.specimen, grid: 'unknown' };
};

/** Connect-four, and the rows of pegs of a code-breaking game. */
export const holes: Stranger = (dice, styles) => {
  const isFour = dice.chance(0.5);
  const size = isFour ? { width: 7, height: 6 } : { width: dice.whole(4, 6), height: dice.whole(7, 12) };
  const sheet = anySheet(
    isFour ? 'connect-four' : 'pegs',
    size,
    dice,
    styles,
    isFour ? { paper: shaded(vivid(dice), 0.8) } : {},
  );
  const colours: Rgb[] = isFour
    ? [
        [0.9, 0.1, 0.1],
        [0.95, 0.85, 0.1],
      ]
    : range(6).map(() => dice.pick([vivid(dice), dice.anyColour()]));
  const [empty, radius, level] = [
    mixed(sheet.paper, sheet.ink, dice.between(0.3, 0.9)),
    dice.between(0.32, 0.46),
    dice.whole(1, size.height),
  ];
  for (const cell of sheet.cells) {
    const isFilled = isFour ? cell[1] > level - ((cell[0] * 5) % 3) : cell[1] < level;
    disc(sheet.brush, middleOf(cell), radius, css(isFilled ? dice.pick(colours) : empty));
  }
  return latticeOfMiddles(sheet);
};

export const wordTiles: Stranger = (dice, styles) => {
  const sheet = anySheet('word-tiles', square(dice.pick([5, 6, 11, 15, 15])), dice, styles, {
    medium: anyMedium(dice),
  });
  const { paper, ink, width } = sheet;
  const [bonuses, wood] = [range(4).map(() => mixed(paper, vivid(dice), 0.7)), anyWood(dice)];
  for (const cell of someCells(sheet, 0.2, 0.3)) tile(sheet, cell, dice.pick(bonuses));
  rule(sheet, dice.scale(0.03, 0.1), mixed(paper, ink, dice.between(0.3, 1)));
  for (let word = dice.whole(3, 12); word > 0; word--) {
    const [start, heading] = [dice.pick(sheet.cells), dice.whole(0, 1)];
    for (const cell of range(dice.whole(3, 7)).map((at) => plus(start, [at * heading, at * (1 - heading)]))) {
      if (Math.max(...cell) >= width) continue;
      tile(sheet, cell, wood, 0.06, 0.08);
      sheet.write(dice.pick(CAPITALS), middleOf(cell), 0.65, grey(0.1));
    }
  }
  return sheet.specimen;
};

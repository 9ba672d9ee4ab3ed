// What pencil puzzles put in their cells, on their edges and in their margins.
import { type Point, rectangle } from '../../../contracts/messages/geometry.ts';
import { range } from '../../geometry/statistics.ts';
import { plus } from '../../geometry/vectors.ts';
import { along, disc, line, polygon, ring } from '../brush.ts';
import { css, mixed, vivid } from '../colours.ts';
import { type Dice, grey } from '../dice.ts';
import { anyRegions, anyWalks, outlineRegions } from './regions.ts';
import { middleOf, type Sheet, SIGNS, someCells, tile } from './sheet.ts';

/** `take` hands out cells that no other mark has, between two shares of all. */
export type Mark = (sheet: Sheet, take: (low: number, high: number) => Point[]) => void;

export const CAPITALS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
export const ICONS = [...'★☆♠♥♦☀☁☂☎⚑✿❄☾♛♞⚓⚡✈✚◆◇■□▼◐☺♫✱⚙☢✔✉'];

const anyNumber = (dice: Dice, most: number) => String(dice.whole(1, most));

const inks = ({ dice, ink }: Sheet) =>
  dice.chance(0.55) ? [ink] : [ink, ...range(dice.whole(1, 4)).map(() => mixed(vivid(dice), ink, 0.2))];

const written =
  (texts: (dice: Dice) => string[], low: number, high: number, face?: typeof SIGNS): Mark =>
  (sheet, take) => {
    const { dice } = sheet;
    const [choices, colours, size] = [texts(dice), inks(sheet), dice.between(0.48, face ? 0.9 : 0.72)];
    for (const cell of take(low, high)) sheet.write(dice.pick(choices), middleOf(cell), size, dice.pick(colours), face);
  };

const upTo = (mosts: number[]) => (dice: Dice) => range(dice.pick(mosts), 1).map(String);

const discs =
  (colours: (sheet: Sheet) => string[], withNumbers = false): Mark =>
  (sheet, take) => {
    const { dice, brush, ink, pixel } = sheet;
    const [fills, radius, rim] = [
      colours(sheet),
      dice.between(withNumbers ? 0.36 : 0.25, 0.46),
      dice.between(pixel, 0.07),
    ];
    for (const middle of take(0.12, 0.45).map(middleOf)) {
      disc(brush, middle, radius, dice.pick(fills));
      ring(brush, middle, radius, rim, css(ink));
      if (withNumbers) sheet.write(anyNumber(dice, 8), middle, radius * 1.3);
    }
  };

const paths =
  (colour: (sheet: Sheet) => string, hasBulb: boolean): Mark =>
  (sheet) => {
    const { dice, brush, cells } = sheet;
    const weight = dice.between(0.12, 0.4);
    for (const walk of anyWalks(sheet, 4 + cells.length * dice.scale(0.05, 0.4), dice.whole(3, 9))) {
      const paint = colour(sheet);
      line(brush, walk.map(middleOf), weight, paint);
      for (const end of hasBulb ? [walk[0]!] : [walk[0]!, walk.at(-1)!]) disc(brush, middleOf(end), 0.38, paint);
    }
  };

/** Supported puzzles have these too, so one of them alone makes no near miss. */
export const FAMILIAR = {
  numbers: written(upTo([4, 6, 9, 9, 20, 50]), 0.08, 0.45),
  circles: discs(() => ['black', 'white']),
  blocks: (sheet, take) => {
    for (const cell of take(0.08, 0.3)) tile(sheet, cell, sheet.ink);
  },
  'numbered-blocks'(sheet, take) {
    for (const cell of take(0.08, 0.25)) {
      tile(sheet, cell, sheet.ink);
      if (sheet.dice.chance(0.6)) sheet.write(String(sheet.dice.whole(0, 4)), middleOf(cell), 0.65, sheet.paper);
    }
  },
} satisfies Record<string, Mark>;

/** What a variant adds to a grid of numbers. These take no cells. */
export const OVERLAYS = {
  thermometers: paths(({ paper, ink }) => css(mixed(paper, ink, 0.3)), true),
  cages(sheet) {
    const regionOf = anyRegions(sheet, sheet.dice.between(2.2, 4));
    sheet.brush.setLineDash([0.09, 0.07]);
    outlineRegions(sheet, regionOf, sheet.pixel * 1.2, 0.1);
    sheet.brush.setLineDash([]);
    const seen = new Set();
    for (const cell of sheet.cells) {
      if (!seen.has(regionOf(cell))) sheet.write(anyNumber(sheet.dice, 30), plus(cell, [0.27, 0.25]), 0.25);
      seen.add(regionOf(cell));
    }
  },
  'edge-signs'(sheet) {
    const { dice, brush, paper, ink } = sheet;
    const signs = dice.pick(['<>∧∨', '=×', 'XV', '+−×=']);
    for (const [x, y] of someCells(sheet, 0.3, 0.7)) {
      const at: Point = dice.chance(0.5) ? [Math.max(x, 1), y + 0.5] : [x + 0.5, Math.max(y, 1)];
      disc(brush, at, 0.13, css(paper));
      sheet.write(dice.pick([...signs]), at, 0.38, ink, SIGNS);
    }
  },
} satisfies Record<string, Mark>;

/** No supported puzzle has any of these. */
export const FOREIGN = {
  ...OVERLAYS,
  letters: written((dice) => CAPITALS.slice(dice.pick([0, 7, 7, 12])), 0.15, 1.5),
  'full-of-numbers': written(upTo([3, 4, 5, 7, 40, 99]), 1, 1),
  arrows: written((dice) => [...dice.pick(['←↑→↓', '⬅⬆➡⬇', '←↑→↓↖↗↘↙', '⇦⇧⇨⇩', '◀▲▶▼'])], 0.15, 1, SIGNS),
  icons: written((dice) => range(dice.whole(1, 5)).map(() => dice.pick(ICONS)), 0.1, 0.7, SIGNS),
  shapes: written((dice) => [...dice.pick(['○✕|', '◯△□', '╱╲', '━┃', '●■◗◖'])], 0.25, 0.8, SIGNS),
  sums: written(() => [...'+−×=÷=2468', '12', '30'], 0.5, 0.9),
  'numbered-arrows'(sheet, take) {
    const { dice } = sheet;
    for (const cell of take(0.08, 0.25))
      sheet.write(dice.whole(0, 4) + dice.pick([...'←↑→↓']), middleOf(cell), 0.5, sheet.ink, SIGNS);
  },
  'coloured-discs': discs(({ dice }) => range(8).map(() => css(vivid(dice)))),
  'circled-numbers': discs(({ paper }) => [css(paper)], true),
  flows: paths(({ dice }) => css(vivid(dice)), false),
  triangles(sheet, take) {
    const colour = css(sheet.dice.pick(inks(sheet)));
    for (const [x, y] of take(0.15, 0.5))
      polygon(sheet.brush, rectangle(1, 1, x, y).toSpliced(sheet.dice.whole(0, 3), 1), colour);
  },
  'split-cells'(sheet, take) {
    const { dice, brush, ink, paper, pixel } = sheet;
    const shade = dice.pick([1, 1, 0.5, 0.25]);
    const pen = shade > 0.4 ? paper : ink;
    for (const cell of [...take(0.15, 0.35), ...sheet.cells.filter(([x, y]) => x * y === 0)]) {
      tile(sheet, cell, mixed(paper, ink, shade), pixel);
      if (dice.chance(0.25)) continue;
      line(brush, [cell, plus(cell, [1, 1])], pixel * 1.3, css(pen));
      for (const at of [
        [0.7, 0.3],
        [0.3, 0.72],
      ] as Point[])
        if (dice.chance(0.65)) sheet.write(anyNumber(dice, 35), plus(cell, at), 0.32, pen);
    }
  },
  'coloured-cells'(sheet, take) {
    const { dice } = sheet;
    const colours = range(dice.whole(3, 6)).map(() => vivid(dice));
    for (const cell of take(0.4, 1.5)) tile(sheet, cell, dice.pick(colours), sheet.pixel);
  },
  'raised-cells'(sheet, take) {
    const { dice, brush, paper } = sheet;
    const heart = dice.pick(sheet.cells);
    const isOpen = ([x, y]: Point) => Math.hypot(x - heart[0], y - heart[1]) < sheet.width * dice.between(0.25, 0.4);
    const colours = [
      [0, 0, 1],
      [0, 0.5, 0],
      [1, 0, 0],
    ] as [number, number, number][];
    for (const [x, y] of take(1, 1)) {
      const count = dice.whole(-1, 2);
      if (isOpen([x, y]) && count >= 0) sheet.write(String(count + 1), middleOf([x, y]), 0.75, colours[count]);
      if (isOpen([x, y])) continue;
      const [a, b, c, d] = rectangle(1, 1, x, y);
      polygon(brush, [a, b, d], css(mixed(paper, grey(1), 0.7)));
      polygon(brush, [b, c, d], css(mixed(paper, grey(0), 0.45)));
      tile(sheet, [x, y], mixed(paper, grey(0.7), 0.5), 0.22);
    }
  },
  walls({ dice, brush, cells, ink, width, height }) {
    const [colour, weight] = [css(dice.chance(0.5) ? ink : vivid(dice)), dice.between(0.07, 0.16)];
    for (const cell of cells.filter(([x, y]) => x * y > 0 && dice.chance(width * height < 50 ? 0.6 : 0.35))) {
      line(brush, [cell, along(cell, (dice.whole(0, 3) * Math.PI) / 2, 1)], weight, colour, 'square');
    }
  },
} satisfies Record<string, Mark>;

/** Clues above and to the left, up to `depth` of them for a row, or one on every side. */
export function marginClues(sheet: Sheet, depth: number): void {
  const { dice, width, height } = sheet;
  const isAllRound = depth === 1 && dice.chance(0.45);
  const [texts, share] = isAllRound
    ? [dice.pick([CAPITALS.slice(0, 4), upTo([6, 20])(dice)]), 0.65]
    : [upTo([5, 12])(dice), 1];
  const size = dice.between(0.4, 0.62);
  const clue = (at: Point) => dice.chance(share) && sheet.write(dice.pick(texts), middleOf(at), size);
  for (const x of range(width)) {
    for (const out of range(dice.whole(1, depth), 1)) clue([x, -out]);
    if (isAllRound) clue([x, height]);
  }
  for (const y of range(height)) {
    for (const out of range(dice.whole(1, depth), 1)) clue([-out, y]);
    if (isAllRound) clue([width, y]);
  }
}

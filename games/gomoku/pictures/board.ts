import { createCanvas } from '@napi-rs/canvas';
import { mapQuad, type Point, rectangle } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import type { Brush } from '../../../lib/specimens/brush.ts';
import { type Dice, seededDice } from '../../../lib/specimens/dice.ts';
import { anyFace } from '../../../lib/specimens/fonts.ts';
import type { Specimen, Styles } from '../../../lib/specimens/specimen.ts';
import { KINDS, LAYER, MARKS } from '../see/classes.ts';
import { anyLayout, asRect } from './layout.ts';
import { paintCoordinates, paintLines } from './lines.ts';
import { paintMargins } from './margins.ts';
import { markPoints, markStones } from './marks.ts';
import { paintBrand, paintPage } from './page.ts';
import { jiggled, laidByHand } from './placing.ts';
import { anyRows, anySize } from './position.ts';
import { anyBowls, covers, looseStones, paintBowl, paintSides, paintTrinket } from './props.ts';
import { anyStoneSet, paintStones, type Project, type Stone } from './stones.ts';
import { paintSurface, paintWear } from './surface.ts';
import { anyTheme, type Theme } from './themes.ts';

/** The dice decide whatever this leaves open. */
export interface Order {
  /** As in a scene. Nothing foreign is then put on the board. */
  rows?: string[];
  inSquares?: boolean;
  theme?: string;
  isLampLow?: boolean;
  /** Paints on a real board, in grid units. */
  decorate?: (brush: Brush) => void;
}

const MEDIA: Record<Theme['form'], Specimen['medium'][]> = {
  board: ['solid'],
  sheet: ['solid', 'solid', 'paper'],
  program: ['file', 'file', 'file', 'screen'],
  book: ['file', 'paper'],
};
const CONTENTS = Object.fromEntries(Object.entries(MARKS).map(([content, mark]) => [mark, content]));

export function drawBoard(dice: Dice, styles: Styles, order: Order = {}): Specimen {
  const theme = anyTheme(dice, styles, order.theme);
  const isReal = theme.form === 'board' || theme.form === 'sheet';
  const { inSquares = dice.chance(isReal ? 0.11 : 0.05) } = order;
  const rows = order.rows ?? anyRows(anySize(dice), inSquares ? 4 : 0, dice);
  const size = rows.length;
  const layout = anyLayout(size, inSquares, theme, dice);
  const { cells, cellPx, page } = layout;

  const bowls = isReal ? anyBowls(layout, !order.rows, dice) : [];
  const trinketShare = isReal && !order.rows && dice.chance(0.1) ? 3 / size ** 2 : 0;
  const points = rows.flatMap((marks, row) =>
    [...marks].map((mark, column) => {
      const at: Point = inSquares ? [column + 0.5, row + 0.5] : [column, row];
      const hasTrinket = dice.chance(trinketShare);
      const isCovered = hasTrinket || bowls.some((bowl) => covers(bowl, at));
      return { at, hasTrinket, value: isCovered ? SOMETHING_ELSE : CONTENTS[mark]! };
    }),
  );

  const [, , wide, high] = asRect(page);
  const canvas = createCanvas(Math.floor(wide * cellPx[0]), Math.floor(high * cellPx[1]));
  const toCanvas = ([x, y]: Point): Point => [(x - page.left) * cellPx[0], (y - page.top) * cellPx[1]];
  const brush = canvas.getContext('2d');
  brush.setTransform(cellPx[0], 0, 0, cellPx[1], ...toCanvas([0, 0]));
  const face = anyFace(dice, styles);
  if (!isReal) paintPage(brush, layout, theme, face, dice);
  paintSurface(brush, layout, theme, dice);
  paintLines(brush, layout, theme, dice);
  paintCoordinates(brush, layout, theme, face, dice);
  paintMargins(brush, layout, theme, dice);
  paintBrand(brush, layout, theme, face, dice);

  const set = anyStoneSet(theme, inSquares, dice, order.isLampLow);
  const stones: Stone[] = points
    .filter(({ value }) => value === 'black' || value === 'white')
    .map(({ at, value }) => ({ at, isBlack: value === 'black' }));
  const inCells =
    (project: Project): Project =>
    (at, height) =>
      project(toCanvas(at), height * cellPx[0]);
  const laterSeed = dice.whole(0, 2 ** 30);
  const raise: Specimen['raise'] = (picture, fromCanvas) => {
    const [project, later] = [inCells(fromCanvas), seededDice(laterSeed)];
    if (theme.form === 'board') paintSides(picture, project, layout, theme.ground, later);
    for (const { at, hasTrinket } of points) if (hasTrinket) paintTrinket(picture, project, at, later);
    paintStones(
      picture,
      project,
      [...laidByHand(stones, set, project, later), ...looseStones(layout, later)],
      set,
      later,
    );
    for (const bowl of bowls) paintBowl(picture, project, bowl, set, later);
  };
  order.decorate?.(brush);
  if (isReal) paintWear(brush, layout, theme, dice);
  else {
    const empty = points.filter(({ value }) => value === 'empty').map(({ at }) => at);
    // Writing in the squares would make a puzzle of it.
    if (!inSquares) markPoints(brush, empty, theme, face, dice);
    markStones(stones, face, dice);
    brush.resetTransform();
    paintStones(brush, toCanvas, dice.chance(0.15) ? jiggled(stones, 0.08, dice) : stones, set, dice);
  }
  brush.resetTransform();

  // The reader tells by these whether stones lie on the crossings or in the squares.
  const [count, inset] = inSquares ? [cells + 1, 0] : [cells, 0.5];
  const between = range(count ** 2).map((index) => {
    const at: Point = [(index % count) + inset, Math.floor(index / count) + inset];
    return { at, value: bowls.some((bowl) => covers(bowl, at)) ? SOMETHING_ELSE : 'empty' };
  });
  const seen = points.map(({ value }) => MARKS[value] ?? MARKS.empty).join('');
  return {
    kind: inSquares ? KINDS.inSquares : KINDS.onCrossings,
    style: theme.name,
    canvas,
    medium: dice.pick(MEDIA[theme.form]),
    grid: {
      width: cells,
      height: cells,
      corners: mapQuad(rectangle(cells, cells), toCanvas),
      hasNoTop: true,
      places: [...points, ...between].map(({ at, value }) => ({ layer: LAYER, at, value })),
      texts: [],
    },
    ...(isReal && { raise }),
    // A board with a coin on it has no right reading.
    ...(!points.some(({ hasTrinket }) => hasTrinket) && {
      answer: { game: 'gomoku', size, rows: rows.map((_, row) => seen.slice(row * size, (row + 1) * size)) },
    }),
  };
}

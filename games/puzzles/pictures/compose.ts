// Sets a screenshot in a picture, bare or among an app's furniture.
import { createCanvas } from '@napi-rs/canvas';
import { mapQuad, type Point, type Quad, rectangle } from '../../../contracts/messages/geometry.ts';
import type { Box } from '../../../lib/imaging/grid/grid.ts';
import type { Dice } from '../../../lib/specimens/dice.ts';
import { anyFace } from '../../../lib/specimens/fonts.ts';
import type { LabelledGrid, Specimen, Styles } from '../../../lib/specimens/specimen.ts';
import { SAMPLES_BY_KIND } from '../bench/samples.ts';
import { digitMarks } from '../rules/digits.ts';
import { Furnisher } from './furniture.ts';
import type { Screenshot } from './screenshots.ts';
import { SETTINGS } from './settings.ts';
import { isGrey } from './themes.ts';
import { varied } from './vary.ts';

export interface Composition extends Pick<Specimen, 'style' | 'canvas' | 'medium'> {
  /** Of a screenshot that has a lattice. */
  placed?: { corners: Quad; keys: LabelledGrid['texts'] };
}

const LEAST_CELL_PX = 17;
const NO_MARGINS: Box = { left: 0, top: 0, right: 0, bottom: 0 };

export function compose(shot: Screenshot, dice: Dice, styles: Styles): Composition {
  const { lattice, puzzle, port } = shot;
  const look = puzzle && SAMPLES_BY_KIND.get(puzzle.kind)!.look!;
  const { app, paper, ink } = varied(shot, dice);
  const isPrinted = port === 'printed' || port === 'newsprint';
  const name = dice.pick(
    isPrinted ? (['bare', 'page'] as const) : (['bare', 'bare', 'phone', 'phone', 'phone', 'tablet', 'page'] as const),
  );
  const part = name === 'bare' ? cropOf(shot, dice) : { left: 0, top: 0, right: app.width, bottom: app.height };
  const [across, down] = [(part.right - part.left) * dice.pick([1, 1, dice.scale(0.92, 1.08)]), part.bottom - part.top];
  const shape = name === 'bare' ? across / down : SETTINGS[name].shape(dice);
  const leastPx = ((look?.hasSmallPrint ? 2 : 1) * LEAST_CELL_PX * Math.max(across, down)) / (lattice?.tile ?? 40);
  const longPx = name === 'bare' ? Math.max(leastPx, dice.between(400, 800)) : dice.between(760, 940);
  const canvas = createCanvas(Math.round(longPx * Math.min(1, shape)), Math.round(longPx / Math.max(1, shape)));
  const pen = canvas.getContext('2d');
  const furnisher = new Furnisher(pen, dice, anyFace(dice, styles));
  const screen = { left: 0, top: 0, right: canvas.width, bottom: canvas.height };
  furnisher.fill(screen, paper);
  const symbols = look?.hasKeypad ? digitMarks(lattice!.width).slice(1) : [];
  const free = name === 'bare' ? screen : SETTINGS[name].furnish({ dice, furnisher, screen, paper, ink, symbols });

  const most = Math.min((free.right - free.left) / across, (free.bottom - free.top) / down);
  const zoom =
    name === 'bare' ? most : Math.min(most, Math.max(leastPx / Math.max(across, down), most * dice.between(0.6, 1.5)));
  const [width, height] = [across * zoom, down * zoom];
  const [left, top] = [
    (free.left + free.right - width) / 2,
    free.top + (free.bottom - free.top - height) * dice.pick([0.5, 0.5, dice.next()]),
  ];
  pen.imageSmoothingQuality = zoom < 0.8 ? 'medium' : 'low';
  pen.drawImage(app, part.left, part.top, part.right - part.left, down, left, top, width, height);

  const picture: Composition = {
    style: `${shot.name} ${port} ${name}`,
    canvas,
    medium: dice.chance(name === 'bare' ? 0.7 : 0.22) ? 'file' : isGrey(port) ? 'paper' : 'screen',
  };
  if (!lattice) return picture;
  const stretch = width / (part.right - part.left);
  const origin: Point = [left + (lattice.origin[0] - part.left) * stretch, top + (lattice.origin[1] - part.top) * zoom];
  const cell: Point = [lattice.tile * stretch, lattice.tile * zoom];
  const corners = mapQuad(rectangle(lattice.width, lattice.height), ([x, y]) => [
    origin[0] + x * cell[0],
    origin[1] + y * cell[1],
  ]);
  const inUnits = (px: number, axis: 0 | 1) => (px - origin[axis]) / cell[axis];
  const keys = furnisher.keys.map(({ box, text }) => ({
    text,
    box: {
      left: inUnits(box.left, 0),
      top: inUnits(box.top, 1),
      right: inUnits(box.right, 0),
      bottom: inUnits(box.bottom, 1),
    },
  }));
  return { ...picture, placed: { corners, keys } };
}

/** People crop a screenshot by hand, sometimes right up to the grid. */
function cropOf({ canvas, lattice, puzzle }: Screenshot, dice: Dice): Box {
  if (!lattice || !puzzle || puzzle.isOnNodes || dice.chance(0.4))
    return { left: 0, top: 0, right: canvas.width, bottom: canvas.height };
  const { origin, tile, width, height } = lattice;
  const most = dice.pick([0.12, 0.5]);
  const clues = SAMPLES_BY_KIND.get(puzzle.kind)!.look!.margins?.(lattice, puzzle.id) ?? NO_MARGINS;
  const spare = () => tile * dice.between(0.04, most);
  return {
    left: Math.max(0, Math.floor(origin[0] - clues.left * tile - spare())),
    top: Math.max(0, Math.floor(origin[1] - clues.top * tile - spare())),
    right: Math.min(canvas.width, Math.ceil(origin[0] + (width + clues.right) * tile + spare())),
    bottom: Math.min(canvas.height, Math.ceil(origin[1] + (height + clues.bottom) * tile + spare())),
  };
}

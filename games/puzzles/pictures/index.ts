import { type Canvas, createCanvas, ImageData } from '@napi-rs/canvas';
import { mapQuad, type Point, rectangle } from '../../../contracts/messages/geometry.ts';
import type { Box } from '../../../lib/imaging/grid/grid.ts';
import type { Dice } from '../../../lib/specimens/dice.ts';
import { anyFace } from '../../../lib/specimens/fonts.ts';
import type { LabelledGrid, Pictures, Specimen, Styles } from '../../../lib/specimens/specimen.ts';
import { SAMPLES } from '../bench/samples.ts';
import { Members } from '../members.ts';
import { digitMarks } from '../rules/digits.ts';
import { DIRECTIONS, EMPTY } from '../rules/grid.ts';
import { describeId } from '../rules/notations.ts';
import { boxAt, nodesKindOf, NOTES, type Signs } from '../rules/signs.ts';
import { Furnisher } from './furniture.ts';
import { labelsOf, layersOf } from './labels.ts';
import { hexOf } from './look.ts';
import { closeDesktop, type Screenshot } from './screenshots.ts';
import { SETTINGS } from './settings.ts';
import { fromStock, STOCK } from './stock.ts';
import { isGrey } from './themes.ts';

const SIGNS = await Members.load<Signs>('signs');
const LEAST_CELL_PX = 17;

export default {
  weight: 10,
  layers: Object.assign({}, ...[...SIGNS].map(([game, signs]) => layersOf(game, signs))) as Pictures['layers'],
  characters: '0123456789abcdefg+-×÷',
  draw: async (dice, styles) => specimenOf(await fromStock(styles, dice.whole(0, STOCK[styles] - 1)), dice, styles),
  close: closeDesktop,
} satisfies Pictures;

export function specimenOf(shot: Screenshot, dice: Dice, styles: Styles): Specimen {
  const { lattice, puzzle, port } = shot;
  const look = puzzle && SAMPLES.get(puzzle.game)!.look!;
  const { app, paper, ink } = varied(shot, dice);
  const isPrinted = port === 'printed' || port === 'newsprint';
  const name = dice.pick(
    isPrinted ? (['bare', 'page'] as const) : (['bare', 'bare', 'phone', 'phone', 'phone', 'tablet', 'page'] as const),
  );
  const part = name === 'bare' ? cropOf(shot, dice) : { left: 0, top: 0, right: app.width, bottom: app.height };
  const [across, down] = [(part.right - part.left) * dice.pick([1, 1, dice.scale(0.92, 1.08)]), part.bottom - part.top];
  const shape = name === 'bare' ? across / down : SETTINGS[name].shape(dice);
  const leastPx = (LEAST_CELL_PX * Math.max(across, down)) / (lattice?.tile ?? 40);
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

  const specimen: Specimen = {
    style: `${shot.name} ${port} ${name}`,
    canvas,
    medium: dice.chance(name === 'bare' ? 0.7 : 0.22) ? 'file' : isGrey(port) ? 'paper' : 'screen',
    grid: 'unknown',
  };
  if (!lattice) return specimen;
  const stretch = width / (part.right - part.left);
  const origin: Point = [left + (lattice.origin[0] - part.left) * stretch, top + (lattice.origin[1] - part.top) * zoom];
  const cell: Point = [lattice.tile * stretch, lattice.tile * zoom];
  const corners = mapQuad(rectangle(lattice.width, lattice.height), ([x, y]) => [
    origin[0] + x * cell[0],
    origin[1] + y * cell[1],
  ]);
  if (!puzzle)
    return { ...specimen, grid: { width: lattice.width, height: lattice.height, corners, places: [], texts: [] } };

  const { game, id, marks, isOnNodes } = puzzle;
  const labels = labelsOf(SIGNS.get(game)!, puzzle);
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
  const grid = { ...labels, corners, texts: [...labels.texts, ...keys] };
  return {
    ...specimen,
    kind: isOnNodes ? nodesKindOf(game) : game,
    grid: isOnNodes ? onNodes(grid) : grid,
    answer: {
      game,
      id: describeId(game, id).id,
      ...(marks && { marks: marks.map((row) => row.replaceAll(NOTES, EMPTY)) }),
    },
  };
}

const onNodes = (grid: LabelledGrid): LabelledGrid => ({
  ...grid,
  width: grid.width - 1,
  height: grid.height - 1,
  places: grid.places.map((place) => ({ ...place, at: [place.at[0] - 0.5, place.at[1] - 0.5] })),
  texts: grid.texts.map(({ box, text }) => ({ box: boxAt([-0.5, -0.5], box), text })),
});

/** People crop a screenshot by hand, sometimes right up to the grid. */
function cropOf({ canvas, lattice, puzzle }: Screenshot, dice: Dice): Box {
  if (!lattice || !puzzle || puzzle.isOnNodes || dice.chance(0.4))
    return { left: 0, top: 0, right: canvas.width, bottom: canvas.height };
  const { origin, tile, width, height } = lattice;
  const [most, clues] = [dice.pick([0.12, 0.5]), SAMPLES.get(puzzle.game)!.look!.hasMarginClues ? 1.05 : 0];
  const spare = () => tile * dice.between(0.04, most);
  return {
    left: Math.max(0, Math.floor(origin[0] - spare())),
    top: Math.max(0, Math.floor(origin[1] - spare())),
    right: Math.min(canvas.width, Math.ceil(origin[0] + (width + clues) * tile + spare())),
    bottom: Math.min(canvas.height, Math.ceil(origin[1] + (height + clues) * tile + spare())),
  };
}

/** The screenshot in slightly other colours, perhaps as a negative, with heavier strokes or with a cell selected. */
function varied(
  { canvas, lattice, puzzle, port }: Screenshot,
  dice: Dice,
): { app: Canvas; paper: string; ink: string } {
  const { width, height, rgb } = canvas;
  const look = puzzle && SAMPLES.get(puzzle.game)!.look!;
  const isNegative = !look?.tellsBlackFromWhite && dice.chance(puzzle ? 0.04 : 0.15);
  const [contrast, gamma] = dice.chance(0.5) ? [1, 1] : [dice.between(0.75, 1), dice.scale(0.75, 1.35)];
  const colourfulness = !puzzle && isGrey(port) ? 0 : dice.pick([1, 1, dice.between(0.55, 1)]);
  const curve = Uint8Array.from({ length: 256 }, (_, value) => 127.5 + 255 * contrast * ((value / 255) ** gamma - 0.5));
  const rgba = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let at = 0; at < width * height; at++) {
    const [red, green, blue] = [curve[rgb[3 * at]!]!, curve[rgb[3 * at + 1]!]!, curve[rgb[3 * at + 2]!]!];
    const light = 0.3 * red + 0.59 * green + 0.11 * blue;
    const base = (isNegative ? 255 - light : light) - colourfulness * light;
    rgba[4 * at] = base + colourfulness * red;
    rgba[4 * at + 1] = base + colourfulness * green;
    rgba[4 * at + 2] = base + colourfulness * blue;
  }
  const app = createCanvas(width, height);
  const pen = app.getContext('2d');
  pen.putImageData(new ImageData(rgba, width, height), 0, 0);
  const isDark = rgba[1]! < 110;
  const ink = isDark ? '#eee' : '#111';
  const isHeavy = dice.chance(isGrey(port) ? 0.45 : 0.08);
  if (lattice && lattice.tile > 44 && (isHeavy || dice.chance(0.25))) {
    pen.globalCompositeOperation = isDark === isHeavy ? 'lighten' : 'darken';
    pen.globalAlpha = isHeavy ? 1 : dice.between(0.08, 0.22);
    const passes = isHeavy && lattice.tile > 70 && !look?.hasKeypad ? dice.whole(1, 2) : 1;
    for (let pass = 0; pass < passes; pass++) for (const [x, y] of DIRECTIONS) pen.drawImage(app, x, y);
    pen.globalAlpha = 1;
  }
  if (lattice && look?.mayBeFramed && !puzzle?.isOnNodes && dice.chance(0.4)) {
    pen.globalCompositeOperation = 'source-over';
    Object.assign(pen, { strokeStyle: ink, lineWidth: lattice.tile * dice.between(0.02, 0.08) });
    pen.strokeRect(...lattice.origin, lattice.width * lattice.tile, lattice.height * lattice.tile);
  }
  if (lattice && look?.hasKeypad && dice.chance(0.4)) {
    const [x, y] = [dice.whole(0, lattice.width - 1), dice.whole(0, lattice.height - 1)];
    pen.globalCompositeOperation = isDark ? 'screen' : 'multiply';
    pen.fillStyle = isDark ? dice.pick(['#444', '#777']) : dice.pick(['#c7c7c7', '#c7c7c7', '#bde']);
    pen.fillRect(
      lattice.origin[0] + x * lattice.tile,
      lattice.origin[1] + y * lattice.tile,
      lattice.tile,
      lattice.tile,
    );
  }
  return { app, paper: `#${hexOf([rgba[0]!, rgba[1]!, rgba[2]!])}`, ink };
}

// Sudoku as others draw it: in print, and in other apps.
import type { Dice } from '../../../../lib/specimens/dice.ts';
import type { Pictures, Specimen, Styles } from '../../../../lib/specimens/specimen.ts';
import { labelsOf, layersOf } from '../../pictures/labels.ts';
import { symbolOf } from '../../rules/digits.ts';
import { EMPTY, rowsOf } from '../../rules/grid.ts';
import { layerName, NOTES } from '../../rules/signs.ts';
import { printId } from '../rules.ts';
import SIGNS from '../signs.ts';
import { onScreen } from './app.ts';
import { paintCages } from './cages.ts';
import { anyBlock, deal } from './deal.ts';
import { printed } from './print.ts';
import { quadOf } from './sheet.ts';

const KILLER_SHARE = 0.12;

function draw(dice: Dice, styles: Styles): Specimen {
  const [isPrint, isProper] = [dice.chance(0.6), styles === 'unseen' || dice.chance(0.4)];
  const drawn = (isPrint ? printed : onScreen)(dice, styles, deal(dice, anyBlock(dice), isProper));
  const { side, block, cells, spell } = drawn.deal;
  const { canvas, site, otherLattices } = drawn.sheet;
  const size = { width: side, height: side };
  const id = printId({ ...size, blocks: block, clues: cells.map(({ clue }) => clue ?? null) });
  const signs = cells.map(({ entry, notes }) => (entry ? symbolOf(entry) : notes ? NOTES : EMPTY));
  const marks = rowsOf(size).map((row) => row.map((cell) => signs[cell]).join(''));
  const { places, texts } = labelsOf('solo', SIGNS, { game: 'solo', id, marks });
  const isHidden = (layer: string) => !drawn.showsBlocks && layer === layerName('solo', 'edge');
  const specimen = {
    kind: 'solo',
    style: drawn.style,
    canvas,
    medium: dice.chance(isPrint ? 0.08 : 0.55) ? 'file' : isPrint ? 'paper' : 'screen',
    grid: {
      ...size,
      corners: quadOf([site.left, site.top, side * site.cell, side * site.cell]),
      places: places.map((place) => (isHidden(place.layer) ? { ...place, value: EMPTY } : place)),
      texts: texts.map(({ box, text }) => ({ box, text: text && spell(parseInt(text, 36)).toLowerCase() })),
    },
    otherLattices,
    ...(isProper && { answer: { game: 'solo', id, marks: marks.map((row) => row.replaceAll(NOTES, EMPTY)) } }),
  } satisfies Specimen;
  if (!dice.chance(KILLER_SHARE)) return specimen;
  paintCages(drawn.sheet, side);
  const grid = { ...specimen.grid, places: [], texts: [] };
  return { style: `killer, ${drawn.style}`, canvas, medium: specimen.medium, grid, otherLattices };
}

export default {
  name: 'sudoku',
  weight: 2,
  layers: layersOf('solo', SIGNS),
  draw,
} satisfies Pictures;

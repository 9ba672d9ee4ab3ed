import type { Pictures, Specimen } from '../../../lib/specimens/specimen.ts';
import { Members } from '../members.ts';
import { EMPTY } from '../rules/grid.ts';
import { describeId } from '../rules/notations.ts';
import { nodesKindOf, NOTES, type Signs } from '../rules/signs.ts';
import { type Composition, compose } from './compose.ts';
import { labelsOf, layersOf, onNodes } from './labels.ts';
import { closeDesktop, type Screenshot } from './screenshots.ts';
import { anyScreenshot } from './stock.ts';

const SIGNS = await Members.load<Signs>('signs');

export default {
  weight: 10,
  layers: Object.assign({}, ...[...SIGNS].map(([game, signs]) => layersOf(game, signs))) as Pictures['layers'],
  characters: '0123456789abcdefg+-×÷',
  async draw(dice, styles) {
    const shot = await anyScreenshot(dice, styles);
    return labelled(shot, compose(shot, dice, styles));
  },
  close: closeDesktop,
} satisfies Pictures;

function labelled({ lattice, puzzle }: Screenshot, { placed, ...picture }: Composition): Specimen {
  if (!lattice || !placed) return { ...picture, grid: 'unknown' };
  const { corners, keys } = placed;
  if (!puzzle)
    return { ...picture, grid: { width: lattice.width, height: lattice.height, corners, places: [], texts: [] } };

  const { game, id, marks, isOnNodes } = puzzle;
  const labels = labelsOf(SIGNS.get(game)!, puzzle);
  const { texts, ...grid } = isOnNodes ? onNodes(labels) : labels;
  return {
    ...picture,
    kind: isOnNodes ? nodesKindOf(game) : game,
    grid: { ...grid, corners, texts: [...texts, ...keys] },
    answer: {
      game,
      id: describeId(game, id).id,
      ...(marks && { marks: marks.map((row) => row.replaceAll(NOTES, EMPTY)) }),
    },
  };
}

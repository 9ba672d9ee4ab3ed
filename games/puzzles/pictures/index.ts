import type { Pictures, Specimen } from '../../../lib/specimens/specimen.ts';
import { SAMPLES_BY_KIND } from '../bench/samples.ts';
import { Members } from '../members.ts';
import { EMPTY } from '../rules/grid.ts';
import { describeId } from '../rules/notations.ts';
import { nodesKindOf, NOTES, type Signs, withVariants } from '../rules/signs.ts';
import { type Composition, compose } from './compose.ts';
import { labelsOf, layersOf, onNodes } from './labels.ts';
import type { Look } from './look.ts';
import { closeDesktop, type Screenshot } from './screenshots.ts';
import { anyScreenshot } from './stock.ts';

const SIGNS = new Map([...(await Members.load<Signs>('signs'))].flatMap(([game, signs]) => withVariants(game, signs)));

const drawing = (kind?: string): Pick<Pictures, 'draw' | 'close'> => ({
  async draw(dice, styles) {
    const shot = await anyScreenshot(kind, dice, styles);
    return labelled(shot, compose(shot, dice, styles));
  },
  close: closeDesktop,
});

function picturesOf(kind: string, { networks = 'collection', hasSmallPrint }: Look): Pictures {
  return {
    name: kind,
    networks,
    // Small print takes more pictures to learn.
    weight: hasSmallPrint ? 1.3 : 0.7,
    layers: layersOf(kind, SIGNS.get(kind)!),
    ...drawing(kind),
  };
}

export default [
  ...[...SAMPLES_BY_KIND].flatMap(([kind, { look }]) => (look ? [picturesOf(kind, look)] : [])),
  { name: 'figures', weight: 0.5, layers: {}, ...drawing() },
] satisfies Pictures[];

function labelled({ name, puzzle }: Screenshot, { placed, ...picture }: Composition): Specimen {
  if (!puzzle || !placed) return { ...picture, kind: name, grid: 'unknown' };
  const { corners, keys } = placed;
  const { game, kind, id, marks, isOnNodes } = puzzle;
  const labels = labelsOf(kind, SIGNS.get(kind)!, puzzle);
  const { texts, ...grid } = isOnNodes ? onNodes(labels) : labels;
  return {
    ...picture,
    kind: isOnNodes ? nodesKindOf(game) : kind,
    grid: { ...grid, corners, texts: [...texts, ...keys] },
    answer: {
      game,
      id: describeId(game, id).id,
      ...(marks && { marks: marks.map((row) => row.replaceAll(NOTES, EMPTY)) }),
    },
  };
}

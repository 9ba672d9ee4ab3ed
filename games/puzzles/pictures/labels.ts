import type { LabelledGrid } from '../../../lib/specimens/specimen.ts';
import { describeId } from '../rules/notations.ts';
import { boxAt, layerName, type Signs } from '../rules/signs.ts';
import type { Puzzle } from '../schemas/scene.ts';

type Labels = Omit<LabelledGrid, 'corners'>;

/** What a picture of a puzzle holds. Its marks may have `NOTES` too. */
export function labelsOf(kind: string, signs: Signs, { game, id, marks }: Puzzle): Labels {
  const { width, height } = describeId(game, id);
  const labels: Labels = { width, height, hasNoTop: signs.hasNoTop, places: [], texts: [] };
  for (const [layer, shown] of Object.entries(signs.shown(id, marks))) {
    const { places, classes, box } = signs.layers[layer]!;
    places({ width, height }).forEach((at, index) => {
      const [value, text = ''] = [shown[index]!].flat() as [string, string?];
      if (classes.length > 0) labels.places.push({ layer: layerName(kind, layer), at, value });
      if (box) labels.texts.push({ box: boxAt(at, box), text });
    });
  }
  return labels;
}

export const layersOf = (kind: string, { layers }: Signs): Record<string, string[]> =>
  Object.fromEntries(
    Object.entries(layers).flatMap(([layer, { classes }]) =>
      classes.length > 0 ? [[layerName(kind, layer), classes]] : [],
    ),
  );

/** For the form whose lines run through the middles of the cells. */
export const onNodes = (grid: Labels): Labels => ({
  ...grid,
  width: grid.width - 1,
  height: grid.height - 1,
  places: grid.places.map((place) => ({ ...place, at: [place.at[0] - 0.5, place.at[1] - 0.5] })),
  texts: grid.texts.map(({ box, text }) => ({ box: boxAt([-0.5, -0.5], box), text })),
});

import type { LabelledGrid } from '../../../lib/specimens/specimen.ts';
import { describeId } from '../rules/notations.ts';
import { boxAt, layerName, NOTES, type Signs } from '../rules/signs.ts';
import type { Puzzle } from '../schemas/scene.ts';

/** What a picture of a puzzle holds. Its marks may have `NOTES` too. */
export function labelsOf(signs: Signs, { game, id, marks }: Puzzle): Omit<LabelledGrid, 'corners'> {
  const { width, height } = describeId(game, id);
  const labels: Omit<LabelledGrid, 'corners'> = { width, height, hasNoTop: signs.hasNoTop, places: [], texts: [] };
  for (const [layer, shown] of Object.entries(signs.shown(id, marks))) {
    const { places, box } = signs.layers[layer]!;
    places({ width, height }).forEach((at, index) => {
      const [value, text = ''] = [shown[index]!].flat() as [string, string?];
      labels.places.push({ layer: layerName(game, layer), at, value });
      if (box && value !== NOTES) labels.texts.push({ box: boxAt(at, box), text });
    });
  }
  return labels;
}

export const layersOf = (game: string, { layers }: Signs): Record<string, string[]> =>
  Object.fromEntries(Object.entries(layers).map(([layer, { classes }]) => [layerName(game, layer), classes]));

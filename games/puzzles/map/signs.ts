import { CELLS, defineSigns, EMPTY, INNER_EDGES, innerEdgesOf, markAt, WALL } from '../kit/index.ts';
import { outlineOf } from './outline.ts';
import { COLOURS, parseId } from './rules.ts';

export const [RISING, FALLING] = ['/', '\\'];

export default defineSigns(parseId, {
  layers: {
    cut: { places: CELLS, classes: [EMPTY, RISING, FALLING] },
    edge: { places: INNER_EDGES, classes: [EMPTY, WALL] },
    // The colours above and below a cut. A player's look just like the clues.
    top: { places: CELLS, classes: [EMPTY, ...COLOURS] },
    bottom: { places: CELLS, classes: [EMPTY, ...COLOURS] },
  },
  shown(map, marks, id) {
    const cells = outlineOf(id);
    const colourOf = (region: number) => map.clues[region] ?? markAt(marks, map.regions[region]![0]!);
    return {
      cut: cells.map(({ top, bottom, left }) => (top === bottom ? EMPTY : top === left ? RISING : FALLING)),
      edge: innerEdgesOf(map).map(({ middle: [x], cells: pair }) => {
        const [one, other] = pair.map((cell) => cells[cell]!);
        return (Number.isInteger(x) ? one!.right === other!.left : one!.bottom === other!.top) ? EMPTY : WALL;
      }),
      top: cells.map(({ top }) => colourOf(top)),
      bottom: cells.map(({ bottom }) => colourOf(bottom)),
    };
  },
});

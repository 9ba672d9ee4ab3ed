import { distanceToLine } from '../../../lib/geometry/polygons.ts';
import { minus } from '../../../lib/geometry/vectors.ts';
import { type AppTraits, cycling, edgeUnder, type Point } from '../kit/index.ts';
import { parseId } from './rules.ts';
import { PENROSE } from './tilings/penrose.ts';
import type { Tiling } from './tilings/tiling.ts';

function nearestEdgeIn({ plan, width, height, edges, toTiles }: Tiling) {
  // The app puts a Penrose patch in the middle of its window.
  const [spareX, spareY] = plan.type in PENROSE ? minus([plan.columns, plan.rows], toTiles([width, height])) : [0, 0];
  return ([x, y]: Point) => {
    const gaps = edges.map(({ ends: [a, b] }) =>
      distanceToLine([x - spareX / 2, y - spareY / 2], [toTiles(a), toTiles(b)]),
    );
    return String(gaps.indexOf(Math.min(...gaps)));
  };
}

export default {
  touchRules(_, id) {
    const { tiling } = parseId(id);
    return cycling(tiling ? nearestEdgeIn(tiling) : edgeUnder);
  },
} satisfies AppTraits;

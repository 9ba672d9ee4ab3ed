import { mapQuad, type Mapping, rectangle } from '../../../contracts/messages/geometry.ts';
import type { Grid } from '../../../lib/imaging/grid/grid.ts';
import { boxAt } from '../rules/signs.ts';

/** The grid whose cells have their middles on the nodes of this one. */
export function roundNodes(nodes: Grid): Grid {
  const toNodes: Mapping = ([x, y]) => [x - 0.5, y - 0.5];
  const toPicture: Mapping = (place) => nodes.toPicture(toNodes(place));
  const [width, height] = [nodes.width + 1, nodes.height + 1];
  return {
    ...nodes,
    width,
    height,
    toPicture,
    corners: mapQuad(rectangle(width, height), toPicture),
    classesAt: (layer, place) => ({ ...nodes.classesAt(layer, toNodes(place)), place }),
    textsIn: (boxes) => nodes.textsIn(boxes.map(({ box, allows }) => ({ box: boxAt(toNodes([0, 0]), box), allows }))),
    view: (box, ...size) => nodes.view(boxAt(toNodes([0, 0]), box), ...size),
    turned: () => roundNodes(nodes.turned()),
  };
}

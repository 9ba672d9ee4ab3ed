import { type Pile, type PilePlan, SURE } from '../schemas/scene.ts';

/** Graphviz's DOT: an arrow runs from each stick to those that it lies on, and is dashed where that is in doubt. */
export function printDot({ sticks, crossings }: Pile, { order, loadImparting }: PilePlan): string {
  const nodes = sticks.map(({ id, colour }) => {
    const shape = loadImparting.includes(id) ? 'doubleoctagon' : 'ellipse';
    return `  ${id} [label="${id}\\nturn ${order.indexOf(id) + 1}", color="${colour}", shape=${shape}];`;
  });
  const edges = crossings.map(
    ({ top, bottom, confidence }) =>
      `  ${top} -> ${bottom}${confidence < SURE ? ` [style=dashed, label="${confidence.toFixed(2)}"]` : ''};`,
  );
  return ['digraph pile {', '  node [penwidth=3];', ...nodes, ...edges, '}', ''].join('\n');
}

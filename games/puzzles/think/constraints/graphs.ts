// Rules on which links are drawn between nodes. Nodes are numbered from 0.
import { type Literal, type Model, not } from './model.ts';

export interface Link {
  ends: readonly [number, number];
  literal: Literal;
}

function linksByNode(links: readonly Link[]): Link[][] {
  const byNode: Link[][] = [];
  for (const link of links) for (const end of link.ends) (byNode[end] ??= []).push(link);
  return byNode;
}

const otherEnd = ({ ends }: Link, node: number) => ends[0] + ends[1] - node;

/** The links that are drawn join all of the `nodes`, and no link has an end elsewhere. */
export function allJoined(model: Model, nodes: readonly number[], links: readonly Link[]): void {
  const byNode = linksByNode(links);
  model.lazily((isTrue) => {
    const groupOf: number[] = [];
    for (const first of nodes) {
      if (groupOf[first] !== undefined) continue;
      groupOf[first] = first;
      const group = [first];
      for (const node of group) {
        for (const link of byNode[node] ?? []) {
          const next = otherEnd(link, node);
          if (groupOf[next] !== undefined || !isTrue(link.literal)) continue;
          groupOf[next] = first;
          group.push(next);
        }
      }
      if (group.length === nodes.length) return true;
      const waysOut = group.flatMap(
        (node) => byNode[node]?.filter((link) => groupOf[otherEnd(link, node)] !== first) ?? [],
      );
      model.some(waysOut.map(({ literal }) => literal));
    }
    return nodes.length === 0;
  });
}

/** The links that are drawn close no loop. */
export function noLoops(model: Model, links: readonly Link[]): void {
  const byNode = linksByNode(links);
  model.lazily((isTrue) => {
    const depth: number[] = [];
    const wayUp: Link[] = [];
    const spare = new Set<Link>();
    byNode.forEach((_, root) => {
      if (depth[root] !== undefined) return;
      depth[root] = 0;
      const tree = [root];
      for (const node of tree) {
        for (const link of byNode[node]!) {
          const next = otherEnd(link, node);
          if (link === wayUp[node] || !isTrue(link.literal)) continue;
          if (depth[next] !== undefined) spare.add(link);
          else [depth[next], wayUp[next], tree[tree.length]] = [depth[node]! + 1, link, next];
        }
      }
    });
    for (const link of spare) {
      const loop = [link];
      for (let [one, other] = link.ends; one !== other; one = otherEnd(wayUp[one]!, one)) {
        if (depth[one]! < depth[other]!) [one, other] = [other, one];
        loop.push(wayUp[one]!);
      }
      model.some(loop.map(({ literal }) => not(literal)));
    }
    return spare.size === 0;
  });
}

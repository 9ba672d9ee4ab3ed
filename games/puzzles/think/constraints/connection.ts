import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import type { Edge } from '../../rules/edges.ts';
import { neighboursOf } from '../../rules/grid.ts';
import { type Literal, type Model, not } from './model.ts';

/** Splits `members` into the groups that `linksOf` holds together. */
function groupsOf<Member>(members: Iterable<Member>, linksOf: (member: Member) => Member[]): Member[][] {
  const unvisited = new Set(members);
  const groups: Member[][] = [];
  for (const first of unvisited) {
    const group = [first];
    unvisited.delete(first);
    for (const member of group) group.push(...linksOf(member).filter((next) => unvisited.delete(next)));
    groups.push(group);
  }
  return groups;
}

/** The cells whose literal is true form one piece. List first a cell that is surely in it, if there is one. */
export function connected(model: Model, size: GridSize, cells: ReadonlyMap<number, Literal>): void {
  const around = (cell: number) => neighboursOf(size, cell).filter((next) => cells.has(next));
  const literalOf = (cell: number) => cells.get(cell)!;
  model.lazily((isTrue) => {
    model.checkTime();
    const inside = [...cells.keys()].filter((cell) => isTrue(literalOf(cell)));
    const [main, ...islands] = groupsOf(inside, around);
    for (const island of islands) {
      const shore = [...new Set(island.flatMap(around))].map(literalOf).filter((literal) => !isTrue(literal));
      for (const cell of island) model.implies([literalOf(cell), literalOf(main![0]!)], shore);
    }
    return islands.length === 0;
  });
}

/** The links whose literal is true form one closed loop. `endsOf` names the two places that a link joins. */
export function oneLoop(model: Model, links: ReadonlyMap<Edge, Literal>, endsOf: (link: Edge) => unknown[]): void {
  const junctions = new Map<string, Literal[]>();
  const touching = new Map<Literal, Literal[]>();
  for (const [link, literal] of links) {
    for (const end of endsOf(link).map(String)) junctions.set(end, [...(junctions.get(end) ?? []), literal]);
  }
  for (const meeting of junctions.values()) {
    model.atMost(2, meeting);
    for (const literal of meeting) {
      const others = meeting.filter((other) => other !== literal);
      model.implies([literal], others);
      touching.set(literal, [...(touching.get(literal) ?? []), ...others]);
    }
  }

  const all = [...links.values()];
  model.atMost(all.length - 1, all.map(not));
  model.lazily((isTrue) => {
    const loops = groupsOf(all.filter(isTrue), (literal) => touching.get(literal)!);
    if (loops.length === 1) return true;
    for (const loop of loops) {
      // Any of them may be the answer, but then nothing else is drawn.
      const [isClosed, own] = [model.variable(), new Set(loop)];
      model.implies(loop, [isClosed]);
      for (const literal of all) if (!own.has(literal)) model.implies([isClosed], [not(literal)]);
    }
    return false;
  });
}

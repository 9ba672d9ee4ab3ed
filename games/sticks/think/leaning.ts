import { clamp } from '../../../contracts/messages/geometry.ts';
import { meetingOf } from '../rules/segments.ts';
import type { Pile } from '../schemas/scene.ts';
import type { Heights } from './grip.ts';

/** Between two axes, in widths. Shading makes a stick look thinner than it is. */
const [TOUCHING, APART] = [1.2, 1.35];
/** In widths. */
const RAISED = 0.3;
/** That a neighbour moves: one that lies higher where they touch, and one that is only raised somewhere. */
const [OVERHANGS, SLOPES] = [0.8, 0.3];

/** A stick that lies against another without crossing it. */
export interface Neighbour {
  id: number;
  onOwn: number;
  onNeighbour: number;
  /** The chance that they touch at all. */
  touch: number;
}

export function neighboursIn({ sticks, crossings }: Pile, thickness: number): Map<number, Neighbour[]> {
  return new Map(
    sticks.map((own) => {
      const crossed = crossings.flatMap(({ top, bottom }) => (top === own.id ? bottom : bottom === own.id ? top : []));
      const neighbours = sticks.flatMap((other) => {
        if (other === own || crossed.includes(other.id)) return [];
        const { apart, onFirst, onSecond } = meetingOf(own, other);
        const touch = clamp((APART - apart / thickness) / (APART - TOUCHING), 0, 1);
        return touch > 0 ? [{ id: other.id, onOwn: onFirst, onNeighbour: onSecond, touch }] : [];
      });
      return [own.id, neighbours];
    }),
  );
}

/** The chance that a neighbour leans on the stick, and moves when that goes. One that lies flat needs no prop. */
export function leaningChance(stick: number, { id, onOwn, onNeighbour, touch }: Neighbour, heightOf: Heights): number {
  const height = heightOf(id, onNeighbour);
  if (height === undefined) return 0;
  const above = height - heightOf(stick, onOwn)!;
  if (Math.abs(above) > RAISED) return above > 0 ? OVERHANGS * touch : 0;
  return Math.max(heightOf(id, 0)!, heightOf(id, 1)!) > RAISED ? SLOPES * touch : 0;
}

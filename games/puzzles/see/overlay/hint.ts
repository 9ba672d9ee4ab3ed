import { distance } from '../../../../contracts/messages/geometry.ts';
import type { Placed } from '../../../../lib/imaging/overlay.ts';
import type { Hint } from '../../schemas/hint.ts';
import { stroke } from './drawings.ts';

const [MISTAKE, LOOK_HERE] = ['#e5243b', '#ff9d00'];

const ring = (colour: string, radius: number) =>
  `<g fill="none"><circle r="${radius}" stroke="#fff" stroke-width="0.18"/><circle r="${radius}" stroke="${colour}" stroke-width="0.1"/></g>`;

/** A ring round the hint's place, the way of any drag, and of all the `answers` only the one that it gives away. */
export function drawHint({ kind, at, value, gestures = [] }: Hint, answers: Placed[]): Placed[] {
  if (!at) return [];
  const nearest = Math.min(...answers.map((answer) => distance(answer.at, at)));
  const given = value ? answers.filter((answer) => distance(answer.at, at) === nearest) : [];
  const drags = gestures.flatMap((gesture): Placed[] => {
    if (gesture.type !== 'drag') return [];
    const [from, to] = [gesture.path[0]!, gesture.path.at(-1)!];
    return [{ at: from, svg: stroke([to[0] - from[0], to[1] - from[1]], 0.1) }];
  });
  // Round an edge, it must clear the clues on both sides.
  const radius = at.some(Number.isInteger) ? 0.9 : 0.6;
  return [...drags, ...given, { at, svg: ring(kind === 'mistake' ? MISTAKE : LOOK_HERE, radius) }];
}

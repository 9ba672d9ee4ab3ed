import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Gesture } from '../../../contracts/rig/gesture.ts';
import { shortRoute } from '../../../lib/geometry/route.ts';
import { type Decision, isPress, pointOf } from '../schemas/scene.ts';

/** The same gestures, from the same first one, in an order that keeps the stylus's way over the grid short. */
export function inShortOrder(decision: Decision, isLate?: () => boolean): Decision {
  if (!decision.anyOrder || decision.gestures.length === 0) return decision;
  const stops: { at: Point; gestures: Gesture[] }[] = [];
  for (const gesture of decision.gestures) {
    const at = isPress(gesture) ? pointOf(gesture) : gesture.type === 'drag' ? gesture.path[0] : undefined;
    if (at && at.join() !== stops.at(-1)?.at.join()) stops.push({ at, gestures: [gesture] });
    else stops.at(-1)!.gestures.push(gesture);
  }
  const first = stops.shift()!;
  return { ...decision, gestures: [first, ...shortRoute(first.at, stops, isLate)].flatMap(({ gestures }) => gestures) };
}

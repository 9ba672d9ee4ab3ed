import type { Lift, PilePlan } from './scene.ts';

const MOST_LISTED = 3;

const listed = (ids: number[]) =>
  ids.slice(0, MOST_LISTED).join(', ') + (ids.length > MOST_LISTED ? ` and ${ids.length - MOST_LISTED} more` : '');

/** What a person should know about a lift, in a few words each. */
export function warningsOf({ loadImparting }: PilePlan, { stick, under, moves }: Lift): string[] {
  const tilted = moves.filter((id) => !under.includes(id));
  return [
    under.length > 0 && `is under ${listed(under)}`,
    tilted.length > 0 && `moves ${listed(tilted)}`,
    moves.length === 0 && loadImparting.includes(stick) && 'holds a stick down until its turn',
  ].filter((warning) => warning !== false);
}

import type { JobEvent } from '../../../contracts/jobs/job.ts';
import type { Words } from '../../../contracts/jobs/narration.ts';
import { firstFew } from '../../../contracts/messages/listing.ts';
import type { Clearing, ClearingEvent } from '../schemas/clearing.ts';
import type { Lift, PilePlan } from '../schemas/scene.ts';

const MOST_LISTED = 3;

const listed = (ids: number[]) => firstFew(ids, MOST_LISTED, ', ');

/** What a person should know about a lift, in a few words each. */
export function warningsOf({ loadImparting }: PilePlan, { stick, under, moves }: Lift): string[] {
  const tilted = moves.filter((id) => !under.includes(id));
  return [
    under.length > 0 && `is under ${listed(under)}`,
    tilted.length > 0 && `moves ${listed(tilted)}`,
    moves.length === 0 && loadImparting.includes(stick) && 'holds a stick down until its turn',
  ].filter((warning) => warning !== false);
}

function narrate(event: ClearingEvent | JobEvent): string | undefined {
  // oxlint-disable-next-line switch-exhaustiveness-check -- The core sees to the entries that every job has.
  switch (event.type) {
    case 'pile-seen': {
      if (!event.pile) return 'The table is bare.';
      const { sticks, confidence } = event.pile;
      return `Saw ${sticks.length} ${sticks.length === 1 ? 'stick' : 'sticks'} (confidence ${confidence.toFixed(2)}).`;
    }
    case 'reaching':
      return `Stick ${event.stick} is next.`;
    case 'lifted':
      return `${event.by === 'robot' ? 'The robot' : 'You'} lifted stick ${event.stick}.`;
    case 'missed':
      return `Stick ${event.stick} is still there.`;
    case 'disturbed':
      return `That moved ${event.sticks.length === 1 ? 'stick' : 'sticks'} ${listed(event.sticks)}.`;
    default:
      return undefined;
  }
}

export default { narrate } satisfies Words<ClearingEvent>;

export const narrateTally = ({ lifted, disturbances }: Clearing): string =>
  `Sticks lifted: ${lifted}. Lifts that were seen to move another: ${disturbances}.`;

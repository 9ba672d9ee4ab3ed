import { defineGame } from '../../contracts/games/definition.ts';
import * as questions from './questions.ts';
import { advanceClearing, Clearing, ClearingEvent, newClearing, type SticksJob } from './schemas/clearing.ts';
import { placesOn, StickPlaces } from './schemas/profile.ts';
import { SIMULATED } from './simulate/fields.ts';
import * as subjects from './subjects.ts';

const ENDS_A_WAIT = ['lifted', 'pile-seen'];

export default defineGame<ClearingEvent, SticksJob>({
  name: 'sticks',
  title: 'Sticks',
  tool: 'gripper',
  canReferee: true,
  fields: {
    job: { clearing: Clearing.optional().describe('In pick-up sticks, the pile and the tally so far.') },
    profile: { sticks: StickPlaces.optional() },
    ...SIMULATED,
  },
  entries: ClearingEvent,
  subjects,
  questions,
  placesOn,
  passedOn: ['pile', 'plan', 'scene'],
  begin: () => ({ clearing: newClearing() }),
  advance: ({ clearing }, entry) => ({
    clearing: advanceClearing(clearing!, entry),
    ...(ENDS_A_WAIT.includes(entry.type) && { state: 'running', request: undefined }),
  }),
  phaseOf({ type }, { clearing }) {
    if (type === 'reaching') return 'think';
    // A stick's journey leaves no entry before the picture that shows its end.
    return clearing?.next ? 'act' : undefined;
  },
});

import { z } from 'zod';
import { defineGame } from '../../contracts/games/definition.ts';
import { VIRTUAL_BOARD } from '../../contracts/games/duel-state.ts';
import * as questions from './questions.ts';
import { COLOURS, RULES } from './rules/board.ts';
import { STRONGEST_LEVEL } from './rules/levels.ts';
import {
  advanceMatch,
  DuelSettings,
  Fix,
  type GomokuJob,
  Match,
  MatchEvent,
  MatchSettings,
  newMatch,
} from './schemas/match.ts';
import { placesOn, Stones } from './schemas/profile.ts';
import { GuestSettings } from './serve/settings.ts';
import { SIMULATED } from './simulate/fields.ts';
import * as subjects from './subjects.ts';

const ENDS_A_WAIT = ['moved', 'taken-back', 'friend-chose', 'opening-chosen'];

export default defineGame<MatchEvent, GomokuJob>({
  name: 'gomoku',
  title: 'Gomoku',
  tool: 'suction',
  isForTwo: true,
  duel: {
    settings: DuelSettings,
    levels: STRONGEST_LEVEL,
    request: (gomoku) => ({ gomoku }),
  },
  fields: {
    settings: { gomoku: MatchSettings.optional() },
    job: { match: Match.optional().describe('In Gomoku, the game so far.') },
    request: { fixes: z.array(Fix).optional().describe('In Gomoku, the points to attend to.') },
    profile: { stones: Stones.optional() },
    photoQuery: {
      rule: z.enum(RULES).optional().describe("Gomoku's; freestyle if absent."),
      toMove: z.enum(COLOURS).optional().describe('In Gomoku; told by the counts of stones if absent.'),
    },
    gateway: GuestSettings.shape,
    ...SIMULATED,
  },
  entries: MatchEvent,
  subjects,
  questions,
  placesOn,
  passedOn: ['board'],
  begin({ gomoku = {}, duel }) {
    const settings = { ...MatchSettings.parse(gomoku), ...(!!duel && { friend: undefined, opening: undefined }) };
    return { match: newMatch(settings), rival: settings.friend ? 'friend' : 'robot' };
  },
  advance: ({ match, rig }, entry) => ({
    // On a virtual board no stone has to be carried, so a move counts once it is chosen.
    match: advanceMatch(
      match!,
      entry.type === 'duel-move' && rig === VIRTUAL_BOARD ? { type: 'moved', point: entry.move, by: 'robot' } : entry,
    ),
    ...(ENDS_A_WAIT.includes(entry.type) && { state: 'running', request: undefined }),
  }),
  phaseOf({ type }, { match }) {
    if (type === 'chosen' || type === 'program-chose' || type === 'hinted' || type === 'opening-chosen') return 'think';
    // A stone's journey leaves no entry before the picture that shows its end.
    return match?.chosen ? 'act' : undefined;
  },
});

import { z } from 'zod';
import type { Call } from '../messages/contract.ts';
import { Name } from '../messages/names.ts';
import { Entering, Tournament, TournamentList, TournamentPlan } from '../tournaments/tournament.ts';
import { Nothing } from './parts.ts';

const Named = z.object({ tournament: Name });
const ABOUT_ONE = { access: 'student', request: Named, reply: Tournament, deadlineMs: 10_000 } as const;

export const listTournaments = {
  subject: 'tablehand.rpc.planner.tournament.list',
  access: 'viewer',
  summary: "The lab's tournaments.",
  request: Nothing,
  reply: TournamentList,
  deadlineMs: 10_000,
} as const satisfies Call;

export const showTournament = {
  ...ABOUT_ONE,
  subject: 'tablehand.rpc.planner.tournament.show',
  access: 'viewer',
  summary: "A tournament's entrants, games and table.",
} as const satisfies Call;

export const createTournament = {
  ...ABOUT_ONE,
  subject: 'tablehand.rpc.planner.tournament.create',
  summary: 'Opens a round robin for entries. Only a teacher may hold one on a rig.',
  request: TournamentPlan,
} as const satisfies Call;

export const enterTournament = {
  ...ABOUT_ONE,
  subject: 'tablehand.rpc.planner.tournament.enter',
  summary: "Enters one of the caller's programs or, for its owner, the lab's engine. Entering again does no harm.",
  request: Named.extend(Entering.shape),
} as const satisfies Call;

export const withdrawEntrant = {
  ...ABOUT_ONE,
  subject: 'tablehand.rpc.planner.tournament.withdraw',
  summary: "Takes an entrant out of an open tournament: the caller's own or, for its owner, any.",
  request: Named.extend({ name: Entering.shape.name.unwrap().describe("The entrant's.") }),
} as const satisfies Call;

export const startTournament = {
  ...ABOUT_ONE,
  subject: 'tablehand.rpc.planner.tournament.start',
  summary: 'For its owner: closes the entries and plays the games, or goes on after a pause.',
} as const satisfies Call;

export const pauseTournament = {
  ...ABOUT_ONE,
  subject: 'tablehand.rpc.planner.tournament.pause',
  summary: 'For its owner: lets the games under way end, and begins no other.',
} as const satisfies Call;

export const deleteTournament = {
  ...ABOUT_ONE,
  subject: 'tablehand.rpc.planner.tournament.delete',
  summary: 'For its owner: ends the games under way, and deletes the table. Its games stay in the history.',
  reply: Nothing,
  deadlineMs: 150_000,
} as const satisfies Call;

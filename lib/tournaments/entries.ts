// Who may make, enter and start a tournament, and what each of these makes of it.
import { pluginOf, plugins } from '../../contracts/games/installed.ts';
import type { Player } from '../../contracts/games/duel.ts';
import { Failure, validate } from '../../contracts/messages/failure.ts';
import { unknownFieldsIn } from '../../contracts/messages/unknown-fields.ts';
import { asOwner, maySteer, requireOwner, type User } from '../../contracts/people/access.ts';
import {
  type Entering,
  type StoredTournament as Stored,
  TOURNAMENT_LIMITS as MOST,
  type TournamentPlan,
} from '../../contracts/tournaments/tournament.ts';
import { roundRobin } from './pairings.ts';

export function duelOf(game: string) {
  const duel = pluginOf(game)?.duel;
  if (duel) return duel;
  const games = plugins().flatMap(({ name, duel }) => (duel ? name : []));
  throw new Failure('unsupported', `This lab holds tournaments of ${games.join(', ') || 'no game'}, not of ${game}.`);
}

export function requireLevel(game: string, level: number): void {
  const { levels } = duelOf(game);
  if (level > levels) throw new Failure('bad-input', `The engine's highest level is ${levels}.`);
}

export const requireHolder = (caller: User, stored: Stored): void =>
  requireOwner(caller, stored, `Tournament ${stored.tournament}`);

export function opened(caller: User, plan: TournamentPlan, others: Stored[], id: string): Stored {
  const settings = validate(duelOf(plan.game).settings, plan.settings, 'A setting', 'bad-input');
  const unknown = unknownFieldsIn(plan.settings, settings);
  if (unknown) throw new Failure('bad-input', `A setting is invalid: ${unknown}.`);
  if (others.some(({ tournament }) => tournament === plan.tournament))
    throw new Failure('bad-input', `There is a tournament named ${plan.tournament} already.`);
  if (others.length >= MOST.ofLab) throw new Failure('too-many', `The lab has ${MOST.ofLab} tournaments; delete one.`);
  const owner = asOwner(caller);
  if (caller.role !== 'teacher') {
    if (plan.rig) throw new Failure('forbidden', 'Only a teacher may hold a tournament on a rig.');
    if (others.filter((other) => other.owner === owner).length >= MOST.ofStudent)
      throw new Failure('too-many', `You have ${MOST.ofStudent} tournaments; delete one.`);
  }
  const createdAt = new Date().toISOString();
  return { ...plan, settings, id, owner, createdAt, state: 'open', starts: 0, entrants: [], games: [] };
}

export function entered(caller: User, stored: Stored, entering: Entering): Stored {
  const player = playerIn(caller, stored, entering);
  const { owner, program, level } = player;
  const { entrants, meetings } = stored;
  const known = entrants.find((each) => each.owner === owner && each.program === program && each.level === level);
  // A program enters whenever it is started, which may be in the middle of its tournament.
  if (known && (!entering.name || stored.state !== 'open')) return stored;
  requireOpen(stored);
  const others = entrants.filter((each) => each !== known);
  if (others.some(({ name }) => name === player.name))
    throw new Failure('bad-input', `Another entrant is named ${JSON.stringify(player.name)}; choose another name.`);
  if (others.length >= MOST.entrants || (meetings * others.length * (others.length + 1)) / 2 > MOST.games)
    throw new Failure('too-many', `Tournament ${stored.tournament} is full, with ${others.length} entrants.`);
  if (!maySteer(caller, stored) && others.filter((each) => each.owner === owner).length >= MOST.entriesOfStudent)
    throw new Failure('too-many', `You have entered ${MOST.entriesOfStudent} programs; withdraw one.`);
  return { ...stored, entrants: [...others, player] };
}

function playerIn(caller: User, stored: Stored, { name, program, level, owner = asOwner(caller) }: Entering): Player {
  if (!program === !level) throw new Failure('bad-input', "Name either a program, or a level of the lab's engine.");
  if (program) {
    requireOwner(caller, { owner }, `The program ${program}`);
    return { name: name ?? [owner, program].filter(Boolean).join('/').slice(0, 60), owner, program };
  }
  requireHolder(caller, stored);
  requireLevel(stored.game, level!);
  return { name: name ?? `Tablehand level ${level}`, level };
}

export function withdrawn(caller: User, stored: Stored, name: string): Stored {
  const entrant = stored.entrants.find((each) => each.name === name);
  if (!entrant) throw new Failure('not-found', `No entrant is named ${JSON.stringify(name)}.`);
  if (!maySteer(caller, stored)) requireOwner(caller, entrant, `The entrant ${JSON.stringify(name)}`);
  requireOpen(stored);
  return { ...stored, entrants: stored.entrants.filter((each) => each !== entrant) };
}

export function started(caller: User, stored: Stored): Stored {
  requireHolder(caller, stored);
  const { state, entrants, meetings } = stored;
  if (state === 'ended') throw new Failure('game-over', `Tournament ${stored.tournament} has ended.`);
  if (state === 'running') return stored;
  if (entrants.length < 2) throw new Failure('bad-input', 'A tournament needs at least two entrants.');
  const games =
    state === 'open'
      ? roundRobin(entrants.length, meetings).map((players) => ({ players, state: 'waiting' as const }))
      : stored.games;
  return { ...stored, state: 'running', holdUp: undefined, starts: stored.starts + 1, games };
}

export function paused(caller: User, stored: Stored): Stored {
  requireHolder(caller, stored);
  if (stored.state === 'running' || stored.state === 'paused') return { ...stored, state: 'paused' };
  throw new Failure('bad-input', `Tournament ${stored.tournament} is not running.`);
}

function requireOpen({ state, tournament }: Stored): void {
  if (state !== 'open')
    throw new Failure('bad-input', `Tournament ${tournament} has begun, so its entries are closed.`);
}

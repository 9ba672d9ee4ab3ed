// A tournament in a person's words, for the CLI and the console alike. Free of zod.
import { narrateTimeControl } from '../games/clock.ts';
import type { Tournament, TournamentGame, TournamentPlan } from './tournament.ts';

const FORFEITS: Record<string, string> = {
  'no-program': 'away',
  'slow-program': 'out of time',
  'bad-answer': 'no legal move',
};

export const narrateForfeit = (code: string): string => (Object.hasOwn(FORFEITS, code) ? FORFEITS[code]! : code);

export function narratePlan({ settings, meetings, rig, clock }: TournamentPlan): string {
  const times = ['once', 'twice'][meetings - 1] ?? `${meetings} times`;
  const chosen = Object.entries(settings).map(([name, value]) => `; ${name} ${String(value)}`);
  return `Each pair plays ${times}, on ${rig ? `rig ${rig}` : 'virtual boards'}; ${narrateTimeControl(clock)}${chosen.join('')}.`;
}

export const narrateScore = ({ points, state }: TournamentGame): string =>
  points?.map((each) => (each === 0.5 ? '½' : each)).join('–') ?? state;

export const playedIn = ({ games }: Pick<Tournament, 'games'>): number =>
  games.filter(({ state }) => state === 'ended').length;

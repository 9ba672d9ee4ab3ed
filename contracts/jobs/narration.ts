// Events in a person's words, for the CLI and the console alike.
import type { Entry } from '../games/definition.ts';
import { winnerOf } from '../games/duel-state.ts';
import type { Problem } from '../messages/problem.ts';
import type { MotionReport, Pose } from '../rig/motion.ts';
import type { RigStatus } from '../rig/rig.ts';
import type { Tool } from '../rig/tool.ts';
import type { Job, JobEvent, Outcome } from './job.ts';

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const letterOf = (axis: keyof Pose): string => axis[0]!.toUpperCase();

/** An outcome that is shown by itself: a bare "won" is the robot's, which takes no part in a game between friends. */
export const labelOf = (outcome: string, rival: Job['rival']): string =>
  rival && rival !== 'robot' && ['won', 'lost'].includes(outcome)
    ? `${rival === 'duel' ? 'first' : rival}-${outcome}`
    : outcome;

/** Undefined unless it is a duel, and was won. */
export function narrateDuel(outcome: string | undefined, { rival, duel }: Pick<Job, 'rival' | 'duel'>) {
  const seat = rival === 'duel' ? winnerOf(outcome) : undefined;
  if (seat === undefined) return undefined;
  return `${duel?.players[seat].name ?? `The ${seat === 0 ? 'first' : 'second'} player`} has won.`;
}

/** A game's facet `show/words`. The console loads it too, so it imports no schema. */
export interface Words<Own extends Entry = Entry> {
  /** It is asked about the common entries too. `job` is the one that the entry belongs to, if that is known. */
  narrate(entry: Own | JobEvent, job?: Pick<Job, 'rival' | 'duel'>): string | undefined;
  /** The types of entry that would bury the others in a job's story. */
  quiet?: string[];
}

export const isWorthTelling = ({ type }: Entry, words?: Words): boolean =>
  type !== 'acted' && !words?.quiet?.includes(type);

/** `explain` adds a failure's remedy, in the words of the CLI or of the console. */
export function narrateJob(
  event: JobEvent,
  { job, words, explain }: { job?: Pick<Job, 'rival' | 'duel'>; words?: Words; explain: (problem: Problem) => string },
): string {
  const own = words?.narrate(event, job);
  if (own !== undefined) return own;
  switch (event.type) {
    case 'queued':
      return [
        `Queued a game of ${event.game}.`,
        ...(['solver', 'reader'] as const).flatMap((role) =>
          event.programs?.[role] ? `Its ${role} is the program ${event.programs[role]}.` : [],
        ),
      ].join(' ');
    case 'running':
      return 'Looking at the table.';
    case 'rehearsing':
      return 'The rig is new, so the head first traces its path in the air. Pause the job if it goes astray.';
    case 'acted':
      return `Made ${count(event.gestures, 'tap')}.`;
    case 'asked':
      return event.instruction;
    case 'duel-move':
      return `${event.player} plays ${event.move}.`;
    case 'duel-forfeit':
      return `${event.player} forfeits. ${event.reason.message}`;
    case 'paused':
      return `Paused. ${explain(event.reason)}`;
    case 'ended':
      return (
        narrateDuel(event.outcome, { ...job, ...event }) ??
        RESULTS[event.outcome] ??
        `Ended ${event.outcome}.${event.error ? ` ${explain(event.error)}` : ''}`
      );
    default:
      return `${capitalised((event as Entry).type.replaceAll('-', ' '))}.`;
  }
}

const RESULTS: Partial<Record<Outcome, string>> = {
  won: 'The robot has won.',
  lost: 'You have won.',
  drawn: 'It is a draw.',
};

export function narratePosition({ xMm, yMm, zMm }: Partial<Pose>): string {
  const known = Object.entries({ X: xMm, Y: yMm, Z: zMm }).filter(([, mm]) => mm !== undefined);
  if (known.length === 0) return 'not homed';
  return `at ${known.flat().join(' ')}${known.length < 3 ? ', and otherwise not homed' : ''}`;
}

export function narrateMotion({ purpose, ms, pose, error }: MotionReport): string {
  if (error) return `${purpose}: ${error.message}`;
  return `${purpose}: done in ${ms} ms${pose ? `, ${narratePosition(pose)}` : ''}`;
}

export function narrateRig({ rig, state, detail, pendingStop }: RigStatus): string {
  if (pendingStop) return pendingStop.error?.message ?? `Rig ${rig} is stopping because ${pendingStop.reason}.`;
  if (state === 'stopped') return `Rig ${rig} is stopped because ${detail}.`;
  return `Rig ${rig} is ${state}.${detail ? ` ${detail}` : ''}`;
}

/** How far a tool is lowered onto its object, when its touch height is taught. */
export const howLow = ({ type }: Tool): string =>
  type === 'stylus' ? 'just touches, and 1 mm further' : 'touches firmly';

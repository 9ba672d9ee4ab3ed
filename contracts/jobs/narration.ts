// Events in a person's words, for the CLI and the console alike.
import { narrateAssessment, narrateHint, narrateResult } from '../../games/gomoku/show/commentary.ts';
import { narrateClearing } from '../../games/sticks/show/words.ts';
import type { MotionReport, Pose } from '../rig/motion.ts';
import type { RigStatus } from '../rig/rig.ts';
import type { Tool } from '../rig/tool.ts';
import type { Job, JobEvent } from './job.ts';

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** An outcome that is shown by itself: a bare "won" is the robot's, which takes no part in a game between friends. */
export const labelOf = (outcome: string, rival: Job['rival']): string =>
  rival === 'friend' && ['won', 'lost'].includes(outcome) ? `friend-${outcome}` : outcome;

/** A match looks at the board several times a move, which would bury the moves. */
export const isWorthTelling = ({ type }: JobEvent, { game }: Pick<Job, 'game'>): boolean =>
  type !== 'acted' && type !== 'board-seen' && !(type === 'running' && game === 'gomoku');

/** `job` is the one that the entry belongs to, if that is known. */
export function narrateJob(event: JobEvent, job?: Pick<Job, 'rival'>): string {
  switch (event.type) {
    case 'queued':
      return `Queued a game of ${event.game}.`;
    case 'running':
      return 'Looking at the table.';
    case 'seen': {
      const { width, height, game, marks = [], confidence } = event.scene;
      const entered = marks.join('').replaceAll('.', '').length;
      return `Saw ${width}x${height} ${game} with ${count(entered, 'mark')} (confidence ${confidence.toFixed(2)}).`;
    }
    case 'decided': {
      const left = event.decision.gestures.length;
      const unit = event.decision.gestures.some(({ type }) => type === 'drag') ? 'gesture' : 'tap';
      return left === 0 ? 'Nothing is left to tap.' : `Found the solution; ${count(left, unit)} to go.`;
    }
    case 'planned':
      return {
        probe: 'Trying one tap first.',
        solve: `Making ${count(event.gestures, 'tap')} along ${Math.round(event.travelMm)} mm.`,
        finish: 'All else is right; making the last tap.',
        mend: `Mending what was missed with ${count(event.gestures, 'tap')}.`,
      }[event.purpose];
    case 'acted':
      return `Made ${count(event.gestures, 'tap')}.`;
    case 'asked':
      return event.instruction;
    case 'board-seen': {
      const { size, rows, confidence } = event.board;
      const stones = rows.join('').replaceAll('.', '').length;
      return `Saw a ${size}x${size} board with ${count(stones, 'stone')} (confidence ${confidence.toFixed(2)}).`;
    }
    case 'set-up':
      return `The game is on ${event.size}x${event.size}, and ${event.position.toMove} is to move.`;
    case 'chosen':
      return `The robot chooses ${event.analysis.move}. ${narrateAssessment(event.analysis)}`;
    case 'moved':
      if (event.by === 'person') return `You played ${event.point}.`;
      if (job?.rival === 'robot') return `The robot played ${event.point}.`;
      return `The robot placed ${job ? "your friend's" : 'a'} stone on ${event.point}.`;
    case 'taken-back':
      return `Took back ${count(event.moves, 'move')}.`;
    case 'hinted':
      return narrateHint(event.analysis);
    case 'corrected':
      return `Taking ${event.point} for ${event.content}.`;
    case 'mishap':
      return event.message;
    case 'resigned':
      return 'You resigned.';
    case 'friend-chose':
      return `Your friend chooses ${event.point}.`;
    case 'friend-resigned':
      return 'Your friend resigned.';
    case 'pile-seen':
    case 'reaching':
    case 'lifted':
    case 'missed':
    case 'disturbed':
      return narrateClearing(event);
    case 'paused':
      return `Paused. ${event.reason.message}`;
    case 'ended':
      return (
        narrateResult(event.outcome, { friend: (job?.rival ?? event.rival) === 'friend' }) ??
        `Ended ${event.outcome}.${event.error ? ` ${event.error.message}` : ''}`
      );
  }
}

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

import { count, narrateDuel, type Words } from '../../../contracts/jobs/narration.ts';
import type { GomokuJob, MatchEvent } from '../schemas/match.ts';
import { narrateAssessment, narrateChoice, narrateHint, narrateResult } from './commentary.ts';

export default {
  // A match looks at the board several times a move.
  quiet: ['board-seen', 'running'],
  narrate(event, job) {
    // oxlint-disable-next-line switch-exhaustiveness-check -- The core sees to the entries that every job has.
    switch (event.type) {
      case 'board-seen': {
        const { size, rows, confidence } = event.board;
        const stones = rows.join('').replaceAll('.', '').length;
        return `Saw a ${size}x${size} board with ${count(stones, 'stone')} (confidence ${confidence.toFixed(2)}).`;
      }
      case 'set-up':
        if ((job as GomokuJob | undefined)?.match?.tidy) return 'No stone is left.';
        return `The game is on ${event.size}x${event.size}, and ${event.position.toMove} is to move.`;
      case 'chosen':
        return `The robot chooses ${event.analysis.move}. ${narrateAssessment(event.analysis)}`;
      case 'moved':
        if (event.by === 'person') return `You played ${event.point}.`;
        if (job?.rival === 'duel') return `The stone lies on ${event.point}.`;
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
      case 'program-chose':
        return `The program ${event.program} chooses ${event.point}.`;
      case 'friend-chose':
        return `Your friend chooses ${event.point}.`;
      case 'opening-chosen': {
        const who =
          event.by === 'person' ? 'You choose' : `${job?.rival === 'friend' ? 'Your friend' : 'The robot'} chooses`;
        const what = [event.choice && narrateChoice(event.choice), event.points.join(' ')];
        return `${who} ${what.filter(Boolean).join(': ')}.`;
      }
      case 'friend-resigned':
        return 'Your friend resigned.';
      case 'ended':
        return (
          narrateDuel(event.outcome, { ...job, ...event }) ??
          narrateResult(event.outcome, { friend: (job?.rival ?? event.rival) === 'friend' })
        );
      default:
        return undefined;
    }
  },
} satisfies Words<MatchEvent>;

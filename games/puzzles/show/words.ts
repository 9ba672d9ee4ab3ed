import { count, type Words } from '../../../contracts/jobs/narration.ts';
import type { PuzzleEvent } from '../schemas/journal.ts';

export default {
  narrate(event) {
    // oxlint-disable-next-line switch-exhaustiveness-check -- The core sees to the entries that every job has.
    switch (event.type) {
      case 'seen': {
        const { width, height, game, marks = [], confidence } = event.scene;
        const entered = marks.join('').replaceAll('.', '').length;
        return `Saw ${width}x${height} ${game} with ${count(entered, 'mark')} (confidence ${confidence.toFixed(2)}).`;
      }
      case 'decided': {
        const left = event.decision.gestures.length;
        const unit = event.decision.gestures.some(({ type }) => type === 'drag') ? 'gesture' : 'tap';
        if (event.decision.isPartial) return `Next: ${count(left, unit)}, and then another look.`;
        return left === 0 ? 'Nothing is left to tap.' : `Found the solution; ${count(left, unit)} to go.`;
      }
      case 'program-answered':
        return `The program ${event.program} ${event.gesture ? 'has chosen its move' : 'has the right solution'}.`;
      case 'planned':
        return {
          probe: 'Trying one tap first.',
          solve: `Making ${count(event.gestures, 'tap')} along ${Math.round(event.travelMm)} mm.`,
          finish: 'All else is right; making the last tap.',
          mend: `Mending what was missed with ${count(event.gestures, 'tap')}.`,
        }[event.purpose];
      default:
        return undefined;
    }
  },
} satisfies Words<PuzzleEvent>;

import type { Words } from '../../../contracts/jobs/narration.ts';
import type { LoanEntry } from '../journal.ts';

export default {
  narrate(entry) {
    // oxlint-disable-next-line switch-exhaustiveness-check -- The core sees to the entries that every job has.
    switch (entry.type) {
      case 'queued':
        return 'A program borrows the table.';
      case 'looked':
        return 'Took a picture of the table.';
      case 'step-begun':
        return `Step ${entry.step}: ${entry.purpose}.`;
      case 'step-ended':
        return `Step ${entry.step} ${entry.result.isDone ? 'is done' : 'was broken off, for a hand came'}.`;
      case 'noted':
        return `The program notes: ${entry.text}`;
      case 'ended':
        return entry.outcome === 'done' ? 'The program gave the table back.' : undefined;
      default:
        return undefined;
    }
  },
} satisfies Words<LoanEntry>;

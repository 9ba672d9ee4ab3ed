import type { Words } from 'tablehand/show';
import type { NoughtsEntry } from '../index.ts';
import { CELL_NAMES } from '../rules.ts';

export default {
  narrate(entry) {
    if (entry.type === 'grid-drawn') return 'Drew the grid.';
    if (entry.type === 'chosen') return `The robot chose ${CELL_NAMES[entry.cell]}.`;
    if (entry.type !== 'marked') return undefined;
    return `${entry.mark === 'X' ? 'You drew a cross' : 'The robot drew a nought'} in ${CELL_NAMES[entry.cell]}.`;
  },
} satisfies Words<NoughtsEntry>;

import type { Play } from '../../../lib/table/play.ts';
import type { ClearingEvent, SticksJob } from '../schemas/clearing.ts';
import { clearPile, type Logbook } from './clear-pile.ts';
import { pickerOn } from './gripper.ts';
import { confirming } from './programs.ts';
import { referee } from './referee.ts';
import { robotLifter } from './robot-lifter.ts';

export default {
  play(table) {
    const logbook: Logbook = { clearing: () => table.job.clearing!, record: (entry) => table.record(entry) };
    const picker = table.rig && pickerOn(table, table.rig);
    return picker
      ? clearPile(confirming(table, robotLifter(picker)), logbook)
      : clearPile(confirming(table, referee(table)), logbook);
  },
  leftAfter: (entry) => (entry.type === 'pile-seen' ? entry.pile?.sticks.length : undefined),
} satisfies Play<SticksJob, ClearingEvent>;

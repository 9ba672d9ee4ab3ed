import type { Reader, Seen, Table } from '../../../lib/table/table.ts';
import type { ClearingEvent, SticksJob } from '../schemas/clearing.ts';
import type { StickGeometry } from '../schemas/profile.ts';
import { surveySticks } from '../subjects.ts';
import type { Sight } from './clear-pile.ts';

export type SticksTable = Table<SticksJob, ClearingEvent> & { rig?: StickGeometry };
export type Mat = Pick<Sight, 'area' | 'pile'>;

/** Reads the mat, or the whole picture on a rig that does not know where that is. */
export const matReader = (table: SticksTable): Reader<Mat> => ({
  async read({ frame, perspective }) {
    const area = table.rig?.sticks && perspective?.cornersOf(table.rig.sticks.mat, 0);
    return { area, ...(await table.call(surveySticks, { frame, area })) };
  },
});

export const sightOf = ({ scene, ...picture }: Seen<Mat>) => ({ ...picture, ...scene });

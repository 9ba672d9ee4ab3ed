import type { Point } from '../../contracts/messages/geometry.ts';
import type { Arm } from '../head/arm.ts';
import { loadMeasured, saveMeasured } from '../storage/measured.ts';
import type { Logbook } from './logbook.ts';
import type { Run } from './run.ts';

/**
 * The first job on a rig that is new, or newly taught, traces its path in the air, so that a person can pause it before
 * the tool comes down in the wrong place. A rehearsal that is broken off is repeated.
 */
export async function rehearseIfNew({ storage, address }: Run, logbook: Logbook, arm: Arm, path: Point[]) {
  const measured = await loadMeasured(storage, address.rig);
  if (!measured.needsRehearsal) return;
  await logbook.record({ type: 'rehearsing' });
  await arm.trace(path);
  await saveMeasured(storage, address.rig, { ...measured, needsRehearsal: false });
}

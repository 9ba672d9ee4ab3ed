import { Failure } from '../../contracts/messages/failure.ts';
import { bridgeLease, livingHolder } from '../../lib/storage/lease.ts';
import type { Storage } from '../../lib/storage/storage.ts';

/** The lease of a bridge that was killed is no obstacle: it is waited out. */
export async function refuseSecondBridge({ leases }: Storage, rig: string): Promise<void> {
  const other = await livingHolder(leases, bridgeLease(rig));
  if (!other) return;
  throw new Failure(
    'rig-busy',
    `Rig ${rig} already has a bridge: ${other}. End that one first, or give this rig another name with --rig.`,
  );
}

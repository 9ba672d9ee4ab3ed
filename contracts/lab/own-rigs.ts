// Simulated rigs that people start for themselves. The name says whose each is. The console loads this file.
const PREFIX = 'sim-of-';

/** In a lab without accounts. */
const NOBODY = 'operator';

export const ownRigOf = (owner = NOBODY): string => PREFIX + owner;

/** Undefined for a rig that the whole lab shares. */
export const ownerOfRig = (rig: string | undefined): string | undefined =>
  rig?.startsWith(PREFIX) ? rig.slice(PREFIX.length) : undefined;

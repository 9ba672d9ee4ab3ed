import { getPriority, setPriority } from 'node:os';

/** Linux then gives it a third of the time that a rig's work gets. Much less, and any busy machine would starve it. */
const NICER_BY = 5;
const NICEST = 19;

/** Linux keeps a priority for each thread, which new ones inherit; other systems keep one for the process. */
export function giveWayToRigs(pid = 0): void {
  setPriority(pid, Math.min(NICEST, getPriority(pid) + NICER_BY));
}

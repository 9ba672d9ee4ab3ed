// What a Marlin cannot be asked, nor safely be tried for, and so is known only from its name.
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Identity } from '../gcode/identify.ts';

/**
 * - `holds`: it stops, and the motors stay on.
 * - `final`: it stops, homing included, and drops every later move without a word until it is restarted.
 * - `unknown`: it may be missing or do nothing, and Marlin 1.1 lets go of its motors after it.
 */
export type QuickStop = 'holds' | 'final' | 'unknown';

/** The firmware of Prusa's MINI, MK4, XL and CORE One. */
const BUDDY = /^Prusa-Firmware-Buddy/;

/** What M410 does. A maker's name for Marlin does not tell the version. */
export function quickStopOf({ name = '' }: Identity): QuickStop {
  if (BUDDY.test(name)) return 'final';
  return /^Marlin[ _](bugfix-)?2\.[1-9]/.test(name) ? 'holds' : 'unknown';
}

/** Restarts a firmware whose M410 is final. */
export const RESTART = 'M999 R';

export const adviceOnBuild = ({ name = '' }: Identity): string | false =>
  BUDDY.test(name) &&
  'A stop in mid-move restarts this printer. Switch its "Serial Printing Screen" off, or it takes each move for a print.';

export const notMarlin = ({ name }: Identity, lack: string): Failure =>
  new Failure(
    'gantry-fault',
    `The gantry runs ${name ?? 'a firmware that gives no name'}, whose ${lack}; install Marlin, Grbl or Klipper.`,
  );

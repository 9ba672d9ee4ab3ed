// Asks what is at an address. Nothing moves, and a printer that is printing is left alone.
import type { Whereabouts } from '../../../contracts/lab/connecting.ts';
import { capitalised } from '../../../contracts/jobs/narration.ts';
import { Failure, isFailure, validate } from '../../../contracts/messages/failure.ts';
import { GantryAddress, type HostGantry, type SerialGantry } from '../../../contracts/rig/devices.ts';
import type { Travel } from '../../../contracts/rig/rig.ts';
import type { Log } from '../../../lib/service/log.ts';
import { connectGantry } from '../connect.ts';
import { askForKey, probeHost } from '../hosts/probe.ts';
import type { Family } from './presets.ts';
import { GPIO, NO_MACHINE } from './surroundings.ts';
import { toldBy } from './told.ts';

export interface Found {
  family: Family;
  /** What answered, in words. */
  what: string;
  /** The fields of a profile's gantry that say how it is reached. They can hold a key. */
  link?: Pick<SerialGantry, 'driver' | 'address' | 'baudRate'> | Pick<HostGantry, 'driver' | 'url' | 'apiKey'>;
  model?: string;
  /** In the firmware's own coordinates. */
  travel?: Travel;
  travelMmPerS?: number;
  liftMmPerS?: number;
  advice?: string[];
  webcams?: { name: string; url: string }[];
}

const BAUD_RATES = [115_200, 250_000];
/** Short of the deadline of a survey. */
const ALLOWING_MS = 75_000;
const SERVERS = { octoprint: 'OctoPrint', moonraker: 'Moonraker' };

export async function probe(whereabouts: Whereabouts, log: Log): Promise<Found> {
  const { address } = whereabouts;
  if (address === NO_MACHINE) return { family: 'none', what: 'No machine' };
  if (address === GPIO) return { family: 'gpio', what: 'The GPIO pins, wired as the manual says' };
  const found = await (/^(\/|tcp:|COM\d+$)/.test(address) ? probePort(address, log) : probeServer(whereabouts));
  const [lowMm = 0, highMm = 0] = found.travel?.xMm ?? [];
  if (found.family === 'printer' && lowMm < -highMm / 2) {
    throw new Failure(
      'unsupported',
      "This printer's origin is in the middle of its bed, as a delta's is. No preset fits it, so it needs a profile of its own.",
    );
  }
  return found;
}

async function probePort(typed: string, log: Log, [baudRate, ...others] = BAUD_RATES): Promise<Found> {
  // A password in front of the host would be repeated in every message about the port.
  const address = validate(GantryAddress, /^tcp:.*@/.test(typed) ? '' : typed, 'The address', 'bad-input');
  const link = { driver: 'auto', address, baudRate: baudRate! } as const;
  try {
    const gantry = await connectGantry({ ...link, travelMmPerS: 1, liftMmPerS: 1 }, { log });
    const told = await toldBy(gantry).finally(() => gantry.close());
    const { name, version, advice } = gantry.firmware;
    const family = name === 'grbl' || name === 'ebb' ? name : 'printer';
    const what = `${capitalised(name)} ${version}`.trim();
    return { family, what, link, advice, ...told };
  } catch (error) {
    if (!isFailure(error, 'gantry-fault') || !/noise|does not answer/.test(error.message)) throw error;
    if (others.length > 0 && !address.startsWith('tcp:')) return probePort(address, log, others);
    throw new Failure(
      error.code,
      `No firmware answers at ${address}. Switch the machine off and on, and check that this is its port.`,
    );
  }
}

async function probeServer({ address, key, asksForKey }: Whereabouts): Promise<Found> {
  const apiKey = asksForKey ? await askForKey(address, AbortSignal.timeout(ALLOWING_MS)) : key;
  const { driver, url, version, firmware, model, kinematics, notReady, ...report } = await probeHost({
    url: address,
    apiKey,
  });
  if (notReady) throw new Failure(notReady.includes('left alone') ? 'printer-in-use' : 'unavailable', notReady);
  return {
    ...report,
    family: 'printer',
    what: `${SERVERS[driver]} ${version}${firmware ? `, in front of ${firmware}` : ''}`,
    link: { driver, url, apiKey },
    model: [model, kinematics].filter(Boolean).join(', ') || undefined,
  };
}

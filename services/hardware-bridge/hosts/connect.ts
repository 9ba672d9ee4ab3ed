import { type Failure, isFailure } from '../../../contracts/messages/failure.ts';
import type { HostGantry } from '../../../contracts/rig/devices.ts';
import { type Gantry, type GantryOptions, TIMING } from '../../../lib/machine/gantry.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import { gcodeGantry, linesOf } from '../gcode/gantry.ts';
import { HostApi } from './api.ts';
import type { Host } from './host.ts';
import { Moonraker } from './moonraker/session.ts';
import { OctoPrint } from './octoprint/session.ts';

const SESSIONS = { octoprint: OctoPrint, moonraker: Moonraker };
const LOOK_MS = 500;

/** Each attempt leaves lines in the server's log, so a bridge that keeps failing does not hurry. */
const failed = new WeakSet<HostGantry>();

/** Moves nothing, and sends nothing to a printer that is in use. */
export async function connectHost(settings: HostGantry, options: GantryOptions): Promise<Gantry> {
  const timing = { ...TIMING, ...options.timing };
  if (failed.delete(settings) && options.whileInUse) await sleep(timing.silenceMs, options.whileInUse.signal);
  const safeState = linesOf(options.safeState);
  const host = new SESSIONS[settings.driver](new HostApi(settings.driver, settings), options.log, timing);
  const { channel, lookout } = host;
  const outwaitUse = (use: Failure) => holdWhileInUse(host, use, options);
  let gantry: Gantry | undefined;
  void lookout.used.then((use) => gantry ?? channel.lose(use.message, use.code));
  try {
    await host.open();
    if (lookout.use) throw lookout.use;
    const driver = await host.startDriver(settings, safeState);
    return (gantry = await gcodeGantry(channel, driver, { safeState, lookout, outwaitUse }));
  } catch (error) {
    if (isFailure(error, 'printer-in-use')) await outwaitUse(error);
    else failed.add(settings);
    await channel.close();
    throw error;
  }
}

async function holdWhileInUse(host: Host, first: Failure, { whileInUse }: GantryOptions): Promise<void> {
  if (!whileInUse) return;
  for (let use: Failure | undefined = first; use && host.isListening; use = host.lookout.use) {
    whileInUse.onUse(use);
    try {
      await sleep(LOOK_MS, whileInUse.signal);
      await host.lookout.refresh?.();
    } catch {
      return;
    }
  }
}

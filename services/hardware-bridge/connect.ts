import { Failure, isFailure } from '../../contracts/messages/failure.ts';
import type { FirmwareName, GantrySettings, SerialGantry } from '../../contracts/rig/devices.ts';
import { type Gantry, type GantryOptions, TIMING } from '../../lib/machine/gantry.ts';
import { unlessAborted } from '../../lib/work/waiting.ts';
import { ebbDriver } from './ebb/driver.ts';
import { Channel } from './gcode/channel.ts';
import { type Driver, gcodeGantry, linesOf } from './gcode/gantry.ts';
import { identify, type Identity } from './gcode/identify.ts';
import { Lookout, refuseIfInUse, waitUntilFree } from './gcode/in-use.ts';
import { gpioGantry } from './gpio/gantry.ts';
import { grblDriver } from './grbl/driver.ts';
import { klipperDriver } from './klipper/driver.ts';
import { marlinDriver } from './marlin/driver.ts';
import { openWire } from './wire.ts';

type StartDriver = (
  channel: Channel,
  identity: Identity,
  settings: SerialGantry,
  safeState: string[],
) => Promise<Driver>;

const DRIVERS: Record<FirmwareName, StartDriver> = {
  marlin: marlinDriver,
  grbl: grblDriver,
  klipper: klipperDriver,
  ebb: ebbDriver,
};

/** Moves nothing, and changes nothing on a printer that is in use. */
export async function connectGantry(settings: GantrySettings, options: GantryOptions): Promise<Gantry> {
  if (settings.driver === 'gpio') return gpioGantry(settings, options);
  if ('url' in settings) return (await import('./hosts/connect.ts')).connectHost(settings, options);
  const safeState = linesOf(options.safeState);
  const wire = await openWire(settings.address, settings.baudRate);
  const channel = new Channel(wire, options.log, { ...TIMING, ...options.timing });
  const outwaitUse = (use: Failure) => holdWhileInUse(channel, use, options);
  try {
    const identity = await identify(channel);
    const name = chooseDriver(settings, identity);
    const lookout = name === 'marlin' || name === 'klipper' ? new Lookout() : undefined;
    if (lookout) await refuseIfInUse(channel, lookout);
    const driver = await DRIVERS[name](channel, identity, settings, safeState);
    return await gcodeGantry(channel, driver, { safeState, lookout, outwaitUse });
  } catch (error) {
    if (isFailure(error, 'printer-in-use')) await outwaitUse(error);
    await channel.close();
    throw error;
  }
}

async function holdWhileInUse(channel: Channel, use: Failure, { whileInUse }: GantryOptions): Promise<void> {
  if (!whileInUse) return;
  whileInUse.onUse(use);
  const waiting = channel.uninterrupted(() => waitUntilFree(channel, whileInUse.onUse));
  await unlessAborted(waiting, whileInUse.signal).catch(() => undefined);
}

/** A firmware with an unknown name is put to the test by Marlin's driver. */
function chooseDriver({ driver, address }: SerialGantry, { family = 'marlin', name }: Identity): FirmwareName {
  if (driver === 'auto' || driver === family) return family;
  const met = `The gantry at ${address} runs ${name ?? 'a firmware that gives no name'}`;
  throw new Failure('gantry-fault', `${met}, but the profile says ${driver}; set gantry.driver to ${family} or auto.`);
}

import type { GantrySettings, SerialGantry } from '../../contracts/devices.ts';
import type { Gantry, GantryOptions } from './gantry.ts';
import { marlinGantry } from './marlin/gantry.ts';
import { MarlinLink } from './marlin/link.ts';
import { openWire } from './wire.ts';

export async function connectGantry(settings: GantrySettings, options: GantryOptions): Promise<Gantry> {
  const { address, baudRate } = settings as SerialGantry;
  const link = new MarlinLink(await openWire(address, baudRate), options.log);
  return marlinGantry(link).catch(async (error: unknown) => {
    await link.close();
    throw error;
  });
}

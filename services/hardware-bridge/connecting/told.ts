// What a connected firmware tells of its machine.
import { Travel } from '../../../contracts/rig/rig.ts';
import type { Gantry } from '../../../lib/machine/gantry.ts';
import { hasSwitches, parseSettings } from '../grbl/protocol.ts';
import { softEndstopsIn } from '../marlin/protocol.ts';

export const modelIn = (lines: string[]): string | undefined =>
  /MACHINE_TYPE:\s*(.*?)\s*(?:\b[A-Z_]{4,}:|$)/m.exec(lines.join('\n'))?.[1];

/**
 * Homed by switches, Grbl counts from minus its travel up to 0. That does not hold if it was built to put 0 at the
 * switches, which its option Z shows. Grbl 0.9 lists no options, and FluidNC's configuration can put 0 anywhere.
 */
export function grblTravelIn(buildInfo: string[], settingLines: string[]): Travel | undefined {
  const settings = parseSettings(settingLines);
  const options = /\[OPT:([^,\]]*)/.exec(buildInfo.join())?.[1];
  if (!hasSwitches(settings) || options === undefined || options.includes('Z')) return undefined;
  if (buildInfo.join().includes('FluidNC')) return undefined;
  const [xMm, yMm, zMm] = [130, 131, 132].map((setting) => [-(settings.get(setting) ?? 0), 0]);
  return Travel.safeParse({ xMm, yMm, zMm }).data;
}

export async function toldBy(gantry: Gantry): Promise<{ model?: string; travel?: Travel }> {
  const { name } = gantry.firmware;
  if (name === 'grbl') return { travel: grblTravelIn(await gantry.converse('$I'), await gantry.converse('$$')) };
  if (name !== 'marlin') return {};
  const model = modelIn(await gantry.converse('M115'));
  return { model, travel: Travel.safeParse(softEndstopsIn(await gantry.converse('M211'))).data };
}

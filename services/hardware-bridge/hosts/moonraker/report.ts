import { z } from 'zod';
import type { Failure } from '../../../../contracts/messages/failure.ts';
import { useOfHeater } from '../../gcode/in-use.ts';
import { type KlipperConfig, readConfig } from '../../klipper/config.ts';
import type { HostApi } from '../api.ts';
import type { Found } from '../webcams.ts';
import { heatersIn, jobIn, Status, WATCHED } from './status.ts';

const ask = async <Result>(api: HostApi, path: string, result: z.ZodType<Result>) =>
  (await api.call(path, z.object({ result }))).result;

const query = async (api: HostApi, objects: string[]) =>
  (await ask(api, `/printer/objects/query?${objects.join('&')}`, z.object({ status: Status }))).status;

/** Moonraker's version, and why Klipper takes no commands, if it does not. */
export async function askServer(api: HostApi): Promise<{ version: string; notReady?: Failure }> {
  const Info = z.object({ klippy_state: z.string(), moonraker_version: z.string().default('unknown') });
  const { klippy_state: state, moonraker_version: version } = await ask(api, '/server/info', Info);
  if (state === 'ready') return { version };
  const cure =
    state === 'disconnected'
      ? 'start the service klipper'
      : 'see why in Mainsail or Fluidd, and press Firmware Restart there';
  return { version, notReady: api.fault(`says that Klipper is not ready (its state is "${state}"); ${cure}`) };
}

export async function askKlipper(api: HostApi): Promise<{ version: string; config: KlipperConfig }> {
  const { software_version: version } = await ask(api, '/printer/info', z.object({ software_version: z.string() }));
  return { version, config: readConfig(await query(api, ['configfile=settings', 'toolhead'])) };
}

export async function reportMoonraker(api: HostApi): Promise<Found> {
  const { version, notReady } = await askServer(api);
  const Listed = z.object({
    name: z.string(),
    enabled: z.boolean().default(true),
    stream_url: z.string(),
    snapshot_url: z.string(),
  });
  const listed = await ask(api, '/server/webcams/list', z.object({ webcams: z.array(Listed) }));
  const webcams = listed.webcams
    .filter(({ enabled }) => enabled)
    .map(({ name, stream_url: stream, snapshot_url: snapshot }) => ({ name, stream, snapshot }));
  const known = { driver: 'moonraker', version, webcams } as const;
  if (notReady) return { ...known, macros: [], notReady: notReady.message };
  const { version: klipper, config } = await askKlipper(api);
  const status = await query(api, Object.keys(WATCHED));
  return {
    ...known,
    firmware: `Klipper ${klipper}`,
    travel: config.travel,
    kinematics: config.kinematics,
    travelMmPerS: config.xyLimits.mmPerS,
    liftMmPerS: config.zLimits.mmPerS,
    macros: config.macros.filter((name) => !name.startsWith('_')),
    notReady: (jobIn(status) ?? heatersIn(status).map(useOfHeater).find(Boolean))?.message,
  };
}

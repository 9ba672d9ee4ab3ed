import { z } from 'zod';
import { isFailure } from '../../../../contracts/messages/failure.ts';
import type { HostReport } from '../../../../contracts/rig/hosts.ts';
import { TIMING } from '../../../../lib/machine/gantry.ts';
import { createLog } from '../../../../lib/service/log.ts';
import { modelIn } from '../../connecting/told.ts';
import { type Box, softEndstopsIn } from '../../marlin/protocol.ts';
import type { HostApi } from '../api.ts';
import type { Found } from '../webcams.ts';
import { OctoPrintLink } from './link.ts';
import { OctoPrint, whyNotDriven } from './session.ts';
import { Connection } from './state.ts';

const CustomBox = z.record(z.enum(['x_min', 'x_max', 'y_min', 'y_max', 'z_min', 'z_max']), z.number());
const PrinterProfile = z.object({
  model: z.string().nullish(),
  volume: z.object({
    origin: z.string(),
    width: z.number(),
    depth: z.number(),
    height: z.number(),
    custom_box: z.union([CustomBox, z.literal(false)]).default(false),
  }),
});
const Url = z.string().nullish();
const Settings = z.object({
  webcam: z.object({
    webcams: z
      .array(z.object({ displayName: z.string(), compat: z.object({ snapshot: Url, stream: Url }).nullish() }))
      .optional(),
    // Before 1.9 there was one.
    snapshotUrl: Url,
    streamUrl: Url,
  }),
});

/** What OctoPrint's printer profile holds until somebody fills it in. */
const UNNAMED = 'Generic RepRap Printer';
const UNMEASURED_MM = 200;

export async function reportOctoPrint(api: HostApi): Promise<Found> {
  const { server: version } = await api.call(
    '/api/version',
    z.object({ server: z.string(), text: z.string().regex(/^OctoPrint (?!\(Moonraker)/) }),
  );
  const { current } = await api.call('/api/connection', Connection);
  const profile = await api.call(`/api/printerprofiles/${encodeURIComponent(current.printerProfile)}`, PrinterProfile);
  const { webcam } = await api.call('/api/settings', Settings);
  const { model, travel, ...printer } = await askPrinter(api);
  return {
    driver: 'octoprint',
    version,
    ...printer,
    model: profile.model && profile.model !== UNNAMED ? profile.model : model,
    travel: travel ?? travelOf(profile.volume),
    macros: [],
    webcams: webcam.webcams?.map(({ displayName, compat }) => ({ name: displayName, ...compat })) ?? [
      { name: 'Webcam', snapshot: webcam.snapshotUrl, stream: webcam.streamUrl },
    ],
  };
}

async function askPrinter(api: HostApi): Promise<Pick<HostReport, 'firmware' | 'model' | 'travel' | 'notReady'>> {
  const host = new OctoPrint(
    api,
    createLog('probe', 'critical', () => {}),
    TIMING,
  );
  void host.lookout.used.then((use) => host.channel.lose(use.message, use.code));
  try {
    await host.open();
    if (host.lookout.use) throw host.lookout.use;
    const link = new OctoPrintLink(host.channel, host);
    const identity = await host.identify(link);
    const problem = whyNotDriven(identity);
    // The soft endstops are surer than the size that somebody has typed into OctoPrint.
    const { xMm, yMm, zMm } = problem ? ({} as Box) : softEndstopsIn(await link.ask('M211'));
    return {
      travel: xMm && yMm && zMm && { xMm, yMm, zMm },
      firmware: identity.name,
      model: modelIn(identity.lines),
      notReady: problem && api.fault(problem).message,
    };
  } catch (error) {
    if (!isFailure(error, 'gantry-fault', 'printer-in-use')) throw error;
    return { notReady: error.message };
  } finally {
    await host.channel.close();
  }
}

function travelOf({
  origin,
  width,
  depth,
  height,
  custom_box: box,
}: z.infer<typeof PrinterProfile>['volume']): HostReport['travel'] {
  if (box) return { xMm: [box.x_min, box.x_max], yMm: [box.y_min, box.y_max], zMm: [box.z_min, box.z_max] };
  if ([width, depth, height].every((mm) => mm === UNMEASURED_MM)) return undefined;
  const span = (mm: number): [number, number] => (origin === 'center' ? [-mm / 2, mm / 2] : [0, mm]);
  return { xMm: span(width), yMm: span(depth), zMm: [0, height] };
}

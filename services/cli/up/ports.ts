// Beside a printer the usual ports are often taken: camera-streamer has 8080, and motion 8081.
import { Failure } from '../../../contracts/messages/failure.ts';
import { flagOf } from '../../../lib/service/settings.ts';
import { agrees, canAsk } from '../../../lib/terminal/asking.ts';
import { tell } from '../../../lib/terminal/terminal.ts';
import { assertPortIsFree } from './nats-server.ts';
import type { UpSettings } from './up-settings.ts';

const USUAL_SIMULATOR_PORTS = { simGcodePort: 2323, simCameraPort: 8081 };
const MOST_TRIES = 100;

export const portIsTaken = (host: string, port: number): string =>
  `Port ${port} is already in use on ${host}, perhaps by a webcam server or another lab.`;

export const isFree = (host: string, port: number): Promise<boolean> =>
  assertPortIsFree(host, port).then(
    () => true,
    () => false,
  );

export async function nextFree(host: string, port: number, spokenFor: unknown[]): Promise<number | undefined> {
  for (let next = port + 1; next <= Math.min(port + MOST_TRIES, 65_535); next++) {
    if (!spokenFor.includes(next) && (await isFree(host, next))) return next;
  }
  return undefined;
}

/** People look for the console at its port, so that moves only if they agree. Only the bridge looks for the simulator. */
export async function withFreePorts(given: UpSettings, hasSimulator: boolean): Promise<UpSettings> {
  const settings = { ...given };
  await assertPortIsFree(settings.host, settings.port).catch(async (error: unknown) => {
    const other = await nextFree(settings.host, settings.port, Object.values(settings));
    if (!other) throw error;
    const taken = portIsTaken(settings.host, settings.port);
    if (!canAsk({}) || !(await agrees(`${taken} Put the console on port ${other}?`)))
      throw new Failure('invalid-config', `${taken} Port ${other} is free: add --port ${other}.`);
    settings.port = other;
  });
  for (const key of hasSimulator ? (['simGcodePort', 'simCameraPort'] as const) : []) {
    const port = settings[key];
    if (port !== USUAL_SIMULATOR_PORTS[key] || (await isFree(settings.simHost, port))) continue;
    settings[key] = (await nextFree(settings.simHost, port, Object.values(settings))) ?? port;
    tell(`Port ${port} is in use, so the simulator runs with ${flagOf(key)} ${settings[key]}.`);
  }
  return settings;
}

// What is at an address that a person has typed.
import { z } from 'zod';
import { validate } from '../../../contracts/messages/failure.ts';
import { HostAddress, type HostName } from '../../../contracts/rig/devices.ts';
import type { HostReport } from '../../../contracts/rig/hosts.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import { HostApi, Stranger } from './api.ts';
import { reportMoonraker } from './moonraker/report.ts';
import { reportOctoPrint } from './octoprint/report.ts';
import { reachableWebcams } from './webcams.ts';

const REPORTS = { octoprint: reportOctoPrint, moonraker: reportMoonraker };
/** OctoPrint forgets a request for a key that is not asked after for 5 s. */
const POLL_MS = 1000;

/** An address as a browser's bar shows it will do. */
function addressOf({ url: typed, apiKey }: HostAddress): HostAddress {
  const url = typed.trim().replace(/^(?![a-z]+:\/\/)/i, 'http://');
  const address = validate(HostAddress, { url, apiKey: apiKey?.trim() || undefined }, 'The print server', 'bad-input');
  const bare = Object.assign(new URL(address.url), { search: '', hash: '' });
  return { ...address, url: bare.href.replace(/(\/login)?\/*$/, '') };
}

/** Asked without the key, which goes to nothing but a print server. Both answer these to anybody. */
async function hostAt(url: string, signal?: AbortSignal): Promise<HostName> {
  const answers = (name: HostName, path: string, answer: z.ZodType) =>
    new HostApi(name, { url }, signal, 'The print server').answers(path, answer);
  if (await answers('moonraker', '/access/info', z.object({ result: z.object({ default_source: z.string() }) })))
    return 'moonraker';
  if (await answers('octoprint', '/sockjs/info', z.object({ websocket: z.boolean(), cookie_needed: z.boolean() })))
    return 'octoprint';
  // An old Moonraker with no [authorization] has no /access.
  if (await answers('moonraker', '/server/info', z.object({ result: z.object({ klippy_state: z.string() }) })))
    return 'moonraker';
  throw new HostApi('octoprint', { url }, signal, 'What answers').fault(
    'is neither OctoPrint nor Moonraker; give the address that its page has in a browser',
  );
}

/** Moves nothing, and sends nothing to a printer that is in use. Fails with `wrong-key` if a key is missing or refused. */
export async function probeHost(typed: HostAddress, signal?: AbortSignal): Promise<HostReport> {
  const address = addressOf(typed);
  const name = await hostAt(address.url, signal);
  const found = await REPORTS[name](new HostApi(name, address, signal));
  return { ...found, url: address.url, webcams: reachableWebcams(found.webcams, address.url) };
}

/** OctoPrint asks its owner, in any page of it that is open. Resolves with the key once they allow it. */
export async function askForKey(url: string, signal: AbortSignal): Promise<string> {
  const api = new HostApi('octoprint', addressOf({ url }), signal);
  try {
    const path = '/plugin/appkeys/request';
    const { app_token: token } = await api.call(path, z.object({ app_token: z.string() }), { app: 'Tablehand' });
    for (;;) {
      await sleep(POLL_MS, signal);
      const { api_key: key } = await api.call(
        `${path}/${encodeURIComponent(token)}`,
        z.object({ api_key: z.string().optional() }),
      );
      if (key) return key;
    }
  } catch (error) {
    throw error instanceof Stranger ? api.wrongKey('has given no key') : error;
  }
}

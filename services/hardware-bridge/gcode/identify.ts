import type { FirmwareName } from '../../../contracts/rig/devices.ts';
import { RESET } from '../grbl/protocol.ts';
import type { Channel } from './channel.ts';
import { useIn } from './in-use.ts';

export interface Identity {
  /** Absent if its name does not tell. */
  family?: FirmwareName;
  /** As it calls itself; absent if it answers without giving a name. */
  name?: string;
  /** All that it answered. */
  lines: string[];
}

const MAX_PROBES = 6;
const MAX_SILENCES = 3;
/** How long a command of an earlier host is waited out, in "busy" messages. */
const MAX_BUSY = 100;

const BANNER = /^[^ -~]*start$|Grbl\w* \d/;
/** FluidNC tells of each step of its start, which takes many seconds while it looks for its network. */
const STILL_AT_WORK = /busy:|FIRMWARE_NAME:|^\[MSG:/;
const EBB_ERROR = /!\d Err:/;
const ANSWER = /^ok\b|^error:|!\d Err:/;

/** grblHAL answers M115 if it has the plug-in for OpenPnP. */
const FAMILIES: [name: RegExp, family: FirmwareName][] = [
  [/^Klipper/, 'klipper'],
  [/^grbl/i, 'grbl'],
  [/Marlin/i, 'marlin'],
];

/** From the answer to M115. */
export function identityIn(lines: string[]): Identity | undefined {
  const named = lines.find((line) => line.includes('FIRMWARE_NAME:'));
  if (named) {
    const name = /FIRMWARE_NAME:\s*(.*?)\s*(?:\b[A-Z_]{4,}:|$)/.exec(named)![1]!;
    return { family: FAMILIES.find(([pattern]) => pattern.test(name))?.[1], name, lines };
  }
  if (lines.some((line) => EBB_ERROR.test(line))) return { family: 'ebb', name: "an EiBotBoard's firmware", lines };
  const isGrbl = lines.some((line) => /Grbl\w* \d|^error:/.test(line));
  return isGrbl ? { family: 'grbl', name: 'Grbl', lines } : undefined;
}

/** Asks with M115, which moves nothing: Marlin and Klipper give their names, and Grbl and an EiBotBoard errors of their own kinds. */
export async function identify(channel: Channel): Promise<Identity> {
  // Bytes that reach a boot loader can keep it from starting the firmware.
  const heard = await channel.record(() => channel.hears(BANNER, channel.timing.bannerMs));
  let silences = 0;
  for (let probes = 0; probes < MAX_PROBES && silences < MAX_SILENCES; probes++) {
    // A Grbl that was left in a feed hold, or at a limit, hears nothing but its reset.
    if (silences === MAX_SILENCES - 1) channel.write(`${RESET}\n`);
    const lines = await channel.record(async () => (silences += (await probe(channel, probes === 0)) ? 0 : 1));
    heard.push(...lines);
    const identity = identityIn(lines);
    if (identity) return identity;
  }
  if (heard.some((line) => ANSWER.test(line))) return { lines: heard };
  throw channel.lose(
    heard.some((line) => /[^ -~]/.test(line))
      ? 'The gantry sends noise; set gantry.baudRate to that of its firmware, most often 115200 or 250000.'
      : 'The gantry does not answer; check its power, its address and gantry.baudRate. A firmware that has halted must be switched off and on.',
  );
}

/** False after silence. */
async function probe(channel: Channel, isFirst: boolean): Promise<boolean> {
  channel.discardUnread();
  channel.write('M115\n');
  let isNamed = false;
  for (let busy = 0; busy < MAX_BUSY;) {
    const line = await channel.next(
      (text) =>
        useIn(text) ?? ([BANNER, ANSWER, STILL_AT_WORK].some((pattern) => pattern.test(text)) ? text : undefined),
      channel.timing.silenceMs,
    );
    if (line === undefined) return false;
    // A printer that waits for its heaters answers nothing, but tells their temperatures.
    if (typeof line !== 'string') throw line;
    isNamed ||= line.includes('FIRMWARE_NAME:');
    if (!BANNER.test(line) && !ANSWER.test(line)) {
      busy++;
      continue;
    }
    // Earlier probes may be answered as well, and Repetier gives its name after its `ok`.
    if (!isFirst || !isNamed) await channel.untilQuiet();
    return true;
  }
  return false;
}

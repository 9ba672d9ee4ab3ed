// Many makers put a name of their own on Marlin, and other firmwares take its commands but neither wait nor stop as
// it does. Two questions that move nothing tell them apart.
import type { Channel } from '../gcode/channel.ts';
import type { Identity } from '../gcode/identify.ts';
import { notMarlin } from './builds.ts';
import { parseReply } from './protocol.ts';

const OUT_OF_ORDER = 'N9999999 M114*0';

export async function refuseUnlessMarlin(channel: Channel, identity: Identity): Promise<void> {
  function answerTo(line: string, end: RegExp) {
    return channel.record(async () => {
      channel.discardUnread();
      channel.write(`${line}\n`);
      await channel.hears(end, channel.timing.silenceMs);
      await channel.untilQuiet();
    });
  }

  // Repetier says `ok` as it reads a line, and only then runs it.
  const [first] = (await answerTo('M114', /^ok\b/))
    .map(parseReply)
    .filter((reply) => /^(ok|position)$/.test(reply?.type ?? ''));
  if (first?.type !== 'position') throw notMarlin(identity, 'M400 cannot be trusted to wait for the end of a move');
  // The part of Marlin that words this is the one that obeys a stop out of turn.
  if (!(await answerTo(OUT_OF_ORDER, /^(Resend|rs)\b/)).some((line) => /^Error:.*Last Line/i.test(line)))
    throw notMarlin(identity, 'stop cannot be confirmed');
}

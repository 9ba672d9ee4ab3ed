import { once } from 'node:events';
import { connect } from 'node:net';
import { withoutPassword } from '../../../contracts/rig/cameras.ts';
import { ENCODE, film } from './ffmpeg.ts';
import { explained, PICTURE_DEADLINE_MS, type Source } from './source.ts';
import { streamSource } from './stream.ts';

/** Every frame has to be decoded, but few are wanted, and to encode them costs as much again. */
const TEN_A_SECOND = "select='isnan(prev_selected_t)+gte(t-prev_selected_t,0.09)'";

async function knock({ protocol, hostname, port }: URL): Promise<void> {
  const socket = connect(Number(port) || (protocol === 'rtsps:' ? 322 : 554), hostname.replace(/^\[|\]$/g, ''));
  await once(socket, 'connect', { signal: AbortSignal.timeout(PICTURE_DEADLINE_MS) }).finally(() => socket.destroy());
}

export function rtspSource(url: string, lagMs: number): Source {
  // Any user can read a command line, so the address goes in as a list of one file. TCP loses no part of a picture.
  const list = [
    'ffconcat version 1.0',
    `file '${new URL(url).href.replaceAll("'", "'\\''")}'`,
    ...['rtsp_transport tcp', 'allowed_media_types video', 'analyzeduration 1'].map((option) => `option ${option}`),
    '',
  ].join('\n');
  const input =
    '-protocol_whitelist pipe,rtsp,rtsps,rtp,tcp,tls -analyzeduration 1 -threads 1 -f concat -safe 0 -i pipe:0';
  const args = [...input.split(' '), '-vf', TEN_A_SECOND, '-threads', '1', ...ENCODE];
  return explained(
    withoutPassword(url),
    streamSource(
      (signal) => film(args, signal, list),
      lagMs,
      () => knock(new URL(url)),
    ),
  );
}

import type { IncomingMessage } from 'node:http';
import { withoutPassword } from '../../../contracts/rig/cameras.ts';
import { formatOf } from '../../../lib/decoding/picture-formats.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import { film, PIPED_JPEGS } from './ffmpeg.ts';
import { askCamera } from './http.ts';
import { explained, MAX_PICTURE_BYTES, PICTURE_DEADLINE_MS, type Source } from './source.ts';
import { streamSource } from './stream.ts';

/** Every JPEG begins with this byte, and no header of a stream has it. */
const JPEG_MARK = 0xff;

const isMultipart = ({ headers }: IncomingMessage) => /^multipart\//i.test(headers['content-type'] ?? '');

/** A snapshot URL or an MJPEG stream; the first answer tells which. */
export function urlSource(url: string, lagMs: number): Source {
  let isStream = false;
  const stream = streamSource(
    async function* (signal) {
      const response = await askCamera(url, signal);
      isStream = isMultipart(response);
      if (isStream) yield* film(PIPED_JPEGS, signal, response);
    },
    lagMs,
    knock,
  );

  /** A camera ignores the wish, and begins to send a picture. The simulator is spared drawing one. */
  async function knock(): Promise<void> {
    const response = await askCamera(url, AbortSignal.timeout(PICTURE_DEADLINE_MS), { prefer: 'return=minimal' });
    if (response.statusCode === 204) return void response.destroy();
    if (!isMultipart(response)) return void (await pictureIn(response));
    for await (const chunk of response as AsyncIterable<Buffer>) if (chunk.includes(JPEG_MARK)) return;
    throw new Error('its stream ended');
  }

  /** Undefined if the URL turns out to be a stream. */
  async function snapshot(waitMs: number): Promise<Buffer | undefined> {
    if (isStream) return undefined;
    await sleep(waitMs);
    const response = await askCamera(url, AbortSignal.timeout(PICTURE_DEADLINE_MS));
    isStream = isMultipart(response);
    if (isStream) return void response.destroy();
    return pictureIn(response);
  }

  return explained(withoutPassword(url), {
    fresh: async () => (await snapshot(lagMs)) ?? stream.fresh(),
    recent: async () => (await snapshot(0)) ?? stream.recent(),
    check: stream.check,
    close: stream.close,
  });
}

async function pictureIn(body: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    if ((size += chunk.length) > MAX_PICTURE_BYTES) throw new Error('it sent more than 32 MB');
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (formatOf(bytes)) return bytes;
  throw new Error('what it sent is no picture');
}

import sharp from 'sharp';
import { sleep } from '../../../lib/work/waiting.ts';
import { partsOf } from './multipart.ts';
import { MAX_PICTURE_BYTES, noPicture, PICTURE_DEADLINE_MS, type Source } from './source.ts';
import { streamSource } from './stream.ts';

/** A snapshot URL or an MJPEG stream; the first answer tells which. */
export function urlSource(url: string, lagMs: number): Source {
  const { origin, pathname, search, username, password } = new URL(url);
  // fetch refuses a URL that holds a password, and an error message must not show it either.
  const credentials = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64');
  const headers = { 'cache-control': 'no-cache', ...(username && { authorization: `Basic ${credentials}` }) };

  async function request(signal: AbortSignal) {
    const response = await fetch(origin + pathname + search, { headers, signal });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      throw new Error(`HTTP status ${response.status}`);
    }
    const boundary = /^multipart\/.*boundary="?([^";\s]+)/i.exec(response.headers.get('content-type') ?? '')?.[1];
    return { body: response.body as ReadableStream<Uint8Array>, boundary };
  }

  let isStream = false;
  const stream = streamSource(async function* (signal) {
    const { body, boundary } = await request(signal);
    isStream = boundary !== undefined;
    if (boundary) yield* partsOf(body, boundary);
  }, lagMs);

  /** Undefined if the URL turns out to be a stream. */
  async function snapshot(waitMs: number): Promise<Buffer | undefined> {
    await sleep(waitMs);
    const { body, boundary } = await request(AbortSignal.timeout(PICTURE_DEADLINE_MS));
    isStream = boundary !== undefined;
    if (isStream) return void (await body.cancel());
    const bytes = await readWhole(body);
    await sharp(bytes).metadata();
    return bytes;
  }

  async function picture(waitMs: number, fromStream: () => Promise<Buffer>): Promise<Buffer> {
    try {
      return (isStream ? undefined : await snapshot(waitMs)) ?? (await fromStream());
    } catch (error) {
      throw noPicture(origin + pathname, error);
    }
  }

  return { fresh: () => picture(lagMs, stream.fresh), recent: () => picture(0, stream.recent), close: stream.close };
}

async function readWhole(body: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    if ((size += chunk.length) > MAX_PICTURE_BYTES) throw new Error('it sent more than 32 MB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

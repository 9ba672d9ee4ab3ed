import sharp from 'sharp';
import { Failure, messageOf } from '../../contracts/failure.ts';
import type { RigProfile } from '../../contracts/rig.ts';
import { sleep } from '../runtime/waiting.ts';

export interface Camera {
  /** A picture that was taken after this call. */
  capture(): Promise<Buffer>;
  /** A small, recent JPEG. Viewers who ask at the same time share one snapshot. */
  preview(): Promise<Buffer>;
}

const SNAPSHOT_DEADLINE_MS = 8000;
const MAX_SNAPSHOT_BYTES = 32 * 1024 * 1024;
const PREVIEW_PX = 960;

export function snapshotCamera({ url, lagMs }: RigProfile['camera']): Camera {
  const { origin, pathname, search, username, password } = new URL(url);
  // fetch refuses a URL that holds a password, and an error message must not show it either.
  const credentials = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64');
  const headers: Record<string, string> = username ? { authorization: `Basic ${credentials}` } : {};

  async function snapshot(): Promise<Buffer> {
    try {
      const signal = AbortSignal.timeout(SNAPSHOT_DEADLINE_MS);
      const bytes = await readBody(await fetch(origin + pathname + search, { headers, signal }));
      await sharp(bytes).metadata();
      return bytes;
    } catch (error) {
      const cause = messageOf((error as Error).cause ?? error);
      throw new Failure('camera-fault', `The camera at ${origin + pathname} gave no picture (${cause}).`);
    }
  }

  let preview: Promise<Buffer> | undefined;
  return {
    async capture() {
      await sleep(lagMs);
      return snapshot();
    },
    preview() {
      preview ??= snapshot()
        .then((bytes) =>
          sharp(bytes)
            .rotate()
            .resize(PREVIEW_PX, PREVIEW_PX, { fit: 'inside', withoutEnlargement: true })
            .jpeg()
            .toBuffer(),
        )
        .finally(() => (preview = undefined));
      return preview;
    },
  };
}

async function readBody({ ok, status, headers, body }: Response): Promise<Buffer> {
  const isStream = headers.get('content-type')?.startsWith('multipart/');
  if (!ok || !body || isStream) {
    await body?.cancel();
    throw new Error(isStream ? 'this is a video stream, not a snapshot URL' : `HTTP status ${status}`);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > MAX_SNAPSHOT_BYTES) throw new Error('it sent more than 32 MB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

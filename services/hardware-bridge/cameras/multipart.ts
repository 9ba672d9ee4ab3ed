import { MAX_PICTURE_BYTES } from './source.ts';

const JPEG_START = Buffer.from([0xff, 0xd8, 0xff]);
const JPEG_END = Buffer.from([0xff, 0xd9]);

export interface Part {
  jpeg: Buffer;
  /** When its first bytes arrived, by `performance.now`. */
  beganAt: number;
}

/**
 * The pictures of a `multipart/x-mixed-replace` stream. A part ends where its Content-Length or the next boundary
 * says, and never at a JPEG end marker: an embedded thumbnail has one of its own.
 */
export async function* partsOf(chunks: AsyncIterable<Uint8Array>, boundary: string): AsyncGenerator<Part> {
  // Cameras disagree on whether the dashes are part of the boundary.
  const separator = `--${boundary.replace(/^-+/, '')}`;
  let pending = Buffer.alloc(0);
  let beganAt: number | undefined;
  for await (const chunk of chunks) {
    pending = Buffer.concat([pending, chunk]);
    if (pending.length > MAX_PICTURE_BYTES) throw new Error('a picture of its stream is over 32 MB');
    for (let start = pending.indexOf(JPEG_START); start >= 0; start = pending.indexOf(JPEG_START)) {
      beganAt ??= performance.now();
      const length = /content-length:\s*(\d+)/i.exec(pending.toString('latin1', 0, start))?.[1];
      const end = Number(length) > 0 ? start + Number(length) : pending.indexOf(separator, start);
      if (end < 0 || end > pending.length) break;
      const part = pending.subarray(start, end);
      pending = pending.subarray(end);
      const last = part.lastIndexOf(JPEG_END);
      if (last > 0) yield { jpeg: part.subarray(0, last + JPEG_END.length), beganAt };
      beganAt = undefined;
    }
  }
}

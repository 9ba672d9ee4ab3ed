import { randomUUID } from 'node:crypto';
import type { ObjectInfo } from '@nats-io/obj';
import { Failure } from '../../contracts/messages/failure.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import type { Storage } from './storage.ts';

/** Each chunk waits for the disk, so they are nearly as large as a message may be. */
const KEY_FRAME_CHUNK_BYTES = 1_000_000;

export async function storeFrame(storage: Storage, bytes: Uint8Array): Promise<Frame> {
  const frame = { id: randomUUID(), takenAt: new Date().toISOString() };
  await storage.recentFrames.putBlob({ name: frame.id }, bytes);
  return frame;
}

export async function loadFrame(storage: Storage, id: string): Promise<Buffer> {
  for (const store of [storage.recentFrames, storage.jobFrames]) {
    const info = await store.info(id);
    const bytes = info && !info.deleted && (await readChunks(storage, info));
    if (bytes) return bytes;
  }
  throw noFrame(id);
}

/**
 * Nothing, if the first chunks were dropped for space. The store's own `get` leaves a consumer on the broker for five
 * minutes, and a few frames a second then hold hundreds of megabytes there.
 */
async function readChunks({ direct }: Storage, { bucket, nuid, chunks }: ObjectInfo): Promise<Buffer | undefined> {
  const read: Uint8Array[] = [];
  for (let seq = 1; read.length < chunks;) {
    const chunk = await direct.getMessage(`OBJ_${bucket}`, { seq, next_by_subj: `$O.${bucket}.C.${nuid}` });
    if (!chunk) return undefined;
    read.push(chunk.data);
    seq = chunk.seq + 1;
  }
  return Buffer.concat(read);
}

/** The reference to a stored frame, with the time at which it was stored. */
export async function findFrame(storage: Storage, id: string): Promise<Frame> {
  const info = (await storage.recentFrames.info(id)) ?? (await storage.jobFrames.info(id));
  if (!info || info.deleted) throw noFrame(id);
  return { id, takenAt: new Date(info.mtime).toISOString() };
}

const noFrame = (id: string) => new Failure('not-found', `There is no frame ${id}; it may have expired.`);

/** Copies a job's key frame to the store that does not expire. */
export async function keepFrame(storage: Storage, { id }: Frame): Promise<void> {
  await storeKeyFrame(storage, id, await loadFrame(storage, id));
}

/** False if it is there already. */
export async function storeKeyFrame({ jobFrames }: Storage, id: string, bytes: Uint8Array): Promise<boolean> {
  if ((await jobFrames.info(id))?.deleted === false) return false;
  await jobFrames.putBlob({ name: id, options: { max_chunk_size: KEY_FRAME_CHUNK_BYTES } }, bytes);
  return true;
}

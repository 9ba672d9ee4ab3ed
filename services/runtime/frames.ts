import { randomUUID } from 'node:crypto';
import { Failure } from '../../contracts/failure.ts';
import type { Frame } from '../../contracts/scene.ts';
import type { Storage } from './storage.ts';
import { unlessAborted } from './waiting.ts';

/** A picture whose first chunks were dropped for space never finishes loading. */
const LOAD_DEADLINE_MS = 10_000;

export async function storeFrame(storage: Storage, bytes: Uint8Array): Promise<Frame> {
  const frame = { id: randomUUID(), takenAt: new Date().toISOString() };
  await storage.recentFrames.putBlob({ name: frame.id }, bytes);
  return frame;
}

export async function loadFrame(storage: Storage, id: string): Promise<Buffer> {
  const deadline = AbortSignal.timeout(LOAD_DEADLINE_MS);
  for (const store of [storage.recentFrames, storage.jobFrames]) {
    const bytes = await unlessAborted(store.getBlob(id), deadline).catch((error: unknown) => {
      if (!deadline.aborted) throw error;
    });
    if (bytes) return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }
  throw noFrame(id);
}

/** The reference to a stored frame, with the time at which it was stored. */
export async function findFrame(storage: Storage, id: string): Promise<Frame> {
  const info = (await storage.recentFrames.info(id)) ?? (await storage.jobFrames.info(id));
  if (!info) throw noFrame(id);
  return { id, takenAt: new Date(info.mtime).toISOString() };
}

const noFrame = (id: string) => new Failure('not-found', `There is no frame ${id}; it may have expired.`);

/** Copies a job's key frame to the store that does not expire. */
export async function keepFrame(storage: Storage, { id }: Frame): Promise<void> {
  await storage.jobFrames.putBlob({ name: id }, await loadFrame(storage, id));
}

import { access, readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isFailure } from '../../../contracts/messages/failure.ts';
import { admitPicture, withPicture } from '../../../lib/decoding/pictures.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import { noPicture, type Source } from './source.ts';

const PICTURE_NAME = /^[^.].*\.(jpe?g|png|webp|gif|tiff?|avif)$/i;
const POLL_MS = 100;
/** Short of the deadline of a capture request. */
const NEW_FILE_DEADLINE_MS = 15_000;

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** Pictures that another program saves as it takes them; or, replayed, those that are there, the last for ever. */
export function folderSource(folder: string, replay: boolean): Source {
  let replayed = 0;
  // The live view asks for the same file many times a second, and a large one takes seconds to decode.
  let latest: { version: string; bytes: Promise<Buffer | undefined> } | undefined;
  function whole({ path, mtimeMs, size }: { path: string; mtimeMs: number; size: number }) {
    const version = [path, mtimeMs, size].join();
    if (latest?.version !== version) latest = { version, bytes: readIfWhole(path) };
    return latest.bytes;
  }

  async function list() {
    const names = (await readdir(folder)).filter((name) => PICTURE_NAME.test(name)).sort(byName);
    const files = names.map(async (name) => {
      const path = join(folder, name);
      const { mtimeMs = 0, size = 0 } = (await stat(path).catch(() => undefined)) ?? {};
      return { path, mtimeMs, size };
    });
    return Promise.all(files);
  }

  async function inOrder(index: number): Promise<Buffer> {
    const files = await list();
    if (files.length === 0) throw new Error('the folder holds no picture');
    return readFile(files[Math.min(index, files.length - 1)]!.path);
  }

  async function newest(sinceMs: number, waitMs: number): Promise<Buffer> {
    for (const giveUp = performance.now() + waitMs; performance.now() < giveUp; await sleep(POLL_MS)) {
      const [file] = (await list()).sort((a, b) => b.mtimeMs - a.mtimeMs);
      const bytes = file && file.mtimeMs > sinceMs && (await whole(file));
      if (bytes) return bytes;
    }
    throw new Error(sinceMs > 0 ? 'no new picture was saved there' : 'the folder holds no picture');
  }

  const explain = (error: unknown) => Promise.reject(noPicture(folder, error));
  return {
    fresh: () => (replay ? inOrder(replayed++) : newest(Date.now(), NEW_FILE_DEADLINE_MS)).catch(explain),
    recent: () => (replay ? inOrder(Math.max(0, replayed - 1)) : newest(0, 5 * POLL_MS)).catch(explain),
    check: () => access(folder).catch(explain),
  };
}

/** A file may still be being written. */
async function readIfWhole(path: string): Promise<Buffer | undefined> {
  try {
    const bytes = await admitPicture(await readFile(path));
    await withPicture(bytes, (image) => image.resize(64, 64, { fit: 'fill' }).raw().toBuffer());
    return bytes;
  } catch (error) {
    if (isFailure(error, 'too-large')) throw error;
    return undefined;
  }
}

import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { sleep } from '../../runtime/waiting.ts';
import { noPicture, type Source } from './source.ts';

const PICTURE_NAME = /^[^.].*\.(jpe?g|png|webp|gif|tiff?|avif)$/i;
const POLL_MS = 100;
/** Short of the deadline of a capture request. */
const NEW_FILE_DEADLINE_MS = 15_000;

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** Pictures that another program saves as it takes them; or, replayed, those that are there, the last for ever. */
export function folderSource(folder: string, replay: boolean): Source {
  let replayed = 0;

  async function list() {
    const names = (await readdir(folder)).filter((name) => PICTURE_NAME.test(name)).sort(byName);
    const files = names.map(async (name) => {
      const path = join(folder, name);
      const { mtimeMs = 0 } = (await stat(path).catch(() => undefined)) ?? {};
      return { path, mtimeMs };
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
      const whole = file && file.mtimeMs > sinceMs && (await readIfWhole(file.path));
      if (whole) return whole;
    }
    throw new Error(sinceMs > 0 ? 'no new picture was saved there' : 'the folder holds no picture');
  }

  const explain = (error: unknown) => Promise.reject(noPicture(folder, error));
  return {
    fresh: () => (replay ? inOrder(replayed++) : newest(Date.now(), NEW_FILE_DEADLINE_MS)).catch(explain),
    recent: () => (replay ? inOrder(Math.max(0, replayed - 1)) : newest(0, 5 * POLL_MS)).catch(explain),
  };
}

/** A file may still be being written. */
async function readIfWhole(path: string): Promise<Buffer | undefined> {
  try {
    const bytes = await readFile(path);
    await sharp(bytes, { failOn: 'truncated' }).stats();
    return bytes;
  } catch {
    return undefined;
  }
}

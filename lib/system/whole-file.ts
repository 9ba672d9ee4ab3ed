import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';

type Content = string | Uint8Array | ((output: Writable) => Promise<void>);

/**
 * Replaces a file in one step, and resolves once that is on the disk. Whatever fails, and whoever else writes it
 * meanwhile, the name leads to a whole file.
 */
export async function writeWhole(path: string, content: Content, mode?: number): Promise<void> {
  const fill = typeof content === 'function' ? content : (output: Writable) => pipeline([content], output);
  const earlier = await stat(path).catch(() => undefined);
  // A device or a pipe cannot be replaced.
  if (earlier && !earlier.isFile()) return fill(createWriteStream(path));

  const target = earlier ? await realpath(path) : path;
  const draft = join(dirname(target), `.${randomUUID()}.partial`);
  try {
    await fill(createWriteStream(draft, { mode: mode ?? earlier?.mode, flush: true }));
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
  const folder = await open(dirname(target));
  await folder.sync().finally(() => folder.close());
}

import { createRequire } from 'node:module';
import type * as OpenCv from '@u4/opencv4nodejs';
import { bindingPath, buildBinding } from './opencv-build.ts';

export type { Mat } from '@u4/opencv4nodejs';

/** Only the synchronous calls are safe: the asynchronous ones leak. Set by `loadOpenCv`. */
export let cv: typeof OpenCv;

/** Builds the binding on first use, and again when an upgrade of OpenCV has left the old one unloadable. */
export async function loadOpenCv(announce: (message: string) => void = () => undefined): Promise<void> {
  // The package's own entry point searches for a build of its own, and prints to standard output.
  const load = () => createRequire(import.meta.url)(bindingPath()) as typeof OpenCv;
  try {
    cv = load();
  } catch {
    announce('Building the OpenCV binding; this happens once and takes under a minute.');
    await buildBinding();
    cv = load();
  }
  // Its idle threads spin, which takes more from the other services than they gain on pictures of this size.
  cv.setNumThreads(1);
}

/** Frees the matrix at once. Left to the garbage collector, large ones set off a full collection every few frames. */
export function takeData(mat: OpenCv.Mat): Buffer {
  const data = mat.getData();
  mat.release();
  return data;
}

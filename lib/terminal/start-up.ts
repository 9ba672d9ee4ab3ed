import { tell } from './terminal.ts';

let startUpMs = 0;

/** A clock that stands still during start-up, which does not count towards an input's time. */
export const workingMs = (): number => performance.now() - startUpMs;

/** Loads on first use, and only once. */
export function atStartUp<T>(load: () => T | Promise<T>): () => Promise<T> {
  let loaded: Promise<T> | undefined;
  async function timed(): Promise<T> {
    const began = workingMs();
    const result = await load();
    startUpMs = performance.now() - began;
    return result;
  }
  return () => (loaded ??= timed());
}

export const openCv = atStartUp(async () => (await import('../imaging/opencv.ts')).loadOpenCv(tell));

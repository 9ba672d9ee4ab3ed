import { statSync } from 'node:fs';
import type { Sharp } from 'sharp';
import { Failure, messageOf } from '../../contracts/messages/failure.ts';
import type { PictureSize } from '../../contracts/pictures/frame.ts';
import { writeWhole } from '../system/whole-file.ts';

export const longestSideOf = ({ picture }: { picture: PictureSize }): number =>
  Math.max(picture.widthPx, picture.heightPx);

/** It never replaces one of its `sources`. `what` and their keys name the files in a sentence. */
export async function writeOutput(
  what: string,
  path: string,
  sources: Record<string, string>,
  content: string | Buffer,
) {
  const [replaced] = Object.entries(sources).find(([, source]) => isSameFile(path, source)) ?? [];
  if (replaced) throw new Failure('bad-input', `${what} would replace the ${replaced} itself.`);
  await writeWhole(path, content).catch((error: unknown) => {
    throw new Failure('bad-input', `${what} cannot be written (${messageOf(error)}).`);
  });
}

/** A JPEG or WebP if the name says so, and otherwise a PNG. */
export async function writeOverlay(path: string, photo: string, draw: () => Promise<Sharp>): Promise<void> {
  const format = /\.jpe?g$/i.test(path) ? 'jpeg' : /\.webp$/i.test(path) ? 'webp' : 'png';
  await writeOutput('The overlay', path, { photo }, await (await draw()).toFormat(format).toBuffer());
}

function isSameFile(a: string, b: string): boolean {
  try {
    const [first, second] = [statSync(a), statSync(b)];
    return first.dev === second.dev && first.ino === second.ino;
  } catch {
    return false;
  }
}

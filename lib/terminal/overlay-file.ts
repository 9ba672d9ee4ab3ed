import { statSync } from 'node:fs';
import type { Sharp } from 'sharp';
import { Failure, messageOf } from '../../contracts/messages/failure.ts';
import type { PictureSize } from '../../contracts/pictures/frame.ts';
import { writeWhole } from '../system/whole-file.ts';

export const longestSideOf = ({ picture }: { picture: PictureSize }): number =>
  Math.max(picture.widthPx, picture.heightPx);

/** A JPEG or WebP if the name says so, and otherwise a PNG. */
export async function writeOverlay(path: string, photo: { path: string }, draw: () => Promise<Sharp>): Promise<void> {
  if (isSameFile(path, photo.path)) throw new Failure('bad-input', 'The overlay would replace the photo itself.');
  const drawn = await draw();
  const format = /\.jpe?g$/i.test(path) ? 'jpeg' : /\.webp$/i.test(path) ? 'webp' : 'png';
  await writeWhole(path, await drawn.toFormat(format).toBuffer()).catch((error: unknown) => {
    throw new Failure('bad-input', `The overlay cannot be written (${messageOf(error)}).`);
  });
}

export function isSameFile(a: string, b: string): boolean {
  try {
    const [first, second] = [statSync(a), statSync(b)];
    return first.dev === second.dev && first.ino === second.ino;
  } catch {
    return false;
  }
}

import { statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { Failure, messageOf } from '../../contracts/failure.ts';
import type { Decision, Scene } from '../../contracts/scene.ts';

/** A JPEG or WebP if the name says so, and otherwise a PNG. */
export async function writeOverlay(
  path: string,
  photo: { path: string; bytes: Buffer },
  scene: Scene,
  decision: Decision,
): Promise<void> {
  if (isSameFile(path, photo.path)) throw new Failure('bad-input', 'The overlay would replace the photo itself.');
  const { overlay } = await import('../vision/overlay.ts');
  const drawn = await overlay(photo.bytes, scene, decision, Math.max(scene.picture.widthPx, scene.picture.heightPx));
  const format = /\.jpe?g$/i.test(path) ? 'jpeg' : /\.webp$/i.test(path) ? 'webp' : 'png';
  await writeFile(path, await drawn.toFormat(format).toBuffer()).catch((error: unknown) => {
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

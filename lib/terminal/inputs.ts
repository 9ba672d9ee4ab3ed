import { createReadStream, existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { Failure, messageOf } from '../../contracts/messages/failure.ts';
import { formatOf, notAPicture, SIGNATURE_BYTES } from '../decoding/picture-formats.ts';

export const MAX_PICTURE_MB = 200;
const MAX_TEXT_MB = 1;
const PICTURE_NAME = /\.(jpe?g|png|webp|gif|tiff?|avif|hei[cf]|bmp)$/i;

const CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'The file may not be read.',
};

export const isNamedAsPicture = (input: string): boolean => PICTURE_NAME.test(input);

export const isNamedAsFile = (input: string): boolean => /[/\\]|\.[a-z]{2,}$/i.test(input);

/** A file of that name wins over a game ID or a list of moves. */
export const isFile = (input: string): boolean => input === '-' || existsSync(input);

export const readInput = (input: string, maxMb = MAX_PICTURE_MB): Promise<Buffer> =>
  readChecked(input, (_head, size) => refuseOver(maxMb, size));

/** A long file that is no picture, such as a video, is not read to its end. */
export const readPhoto = (input: string): Promise<Buffer> => readUnlessLongText(input, notAPicture());

export function readPhotoOrText(input: string): Promise<Buffer> {
  if (isNamedAsPicture(input)) return readPhoto(input);
  const message = `This is no picture that can be read, and a text file may be at most ${MAX_TEXT_MB} MB.`;
  return readUnlessLongText(input, new Failure('too-large', message));
}

const readUnlessLongText = (input: string, refusal: Failure) =>
  readChecked(input, (head, size) => {
    if (size > MAX_TEXT_MB * 1e6 && !formatOf(head)) throw refusal;
    refuseOver(MAX_PICTURE_MB, size);
  });

function refuseOver(maxMb: number, size: number): void {
  if (size > maxMb * 1e6) throw new Failure('too-large', `The file is larger than ${maxMb} MB.`);
}

/** `check` hears of a file's size with its first bytes, and of a pipe's as it grows. */
async function readChecked(input: string, check: (head: Buffer, size: number) => void): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let [head, size] = [Buffer.alloc(0), 0];
  try {
    const stated = input === '-' ? 0 : statSync(input).size;
    for await (const chunk of (input === '-' ? process.stdin : createReadStream(input)) as AsyncIterable<Buffer>) {
      if (head.length < SIGNATURE_BYTES) head = Buffer.concat([head, chunk]);
      check(head, Math.max(stated, (size += chunk.length)));
      // Joining the chunks of a long file would hold it twice.
      if (stated > size) return await readFile(input);
      chunks.push(chunk);
    }
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure('bad-input', CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error));
  }
  if (size === 0) throw new Failure('bad-input', 'The file is empty.');
  return Buffer.concat(chunks);
}

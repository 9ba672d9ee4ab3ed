import { createReadStream, existsSync } from 'node:fs';
import { Failure, messageOf } from '../../../contracts/failure.ts';

const MAX_INPUT_MB = 200;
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

export async function readInput(input: string, maxMb = MAX_INPUT_MB): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (input === '-' ? process.stdin : createReadStream(input)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((size += chunk.length) > maxMb * 1e6) break;
    }
  } catch (error) {
    throw new Failure('bad-input', CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error));
  }
  if (size === 0) throw new Failure('bad-input', 'The file is empty.');
  if (size > maxMb * 1e6) throw new Failure('too-large', `The file is larger than ${maxMb} MB.`);
  return Buffer.concat(chunks);
}

import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { Failure, messageOf } from '../../../contracts/failure.ts';
import { MANIFEST, parseRecording, type Recording } from '../../../contracts/recording.ts';
import { decodeText } from '../../runtime/text.ts';
import { readInput } from '../offline/inputs.ts';

/** The lab keeps no more than 1 GB of key frames. */
const MAX_RECORDING_MB = 1200;
const MAX_MEMBER_MB = 200;

/** Undefined if the recording has no such file. */
type Read = (path: string) => Promise<Buffer | undefined>;

export interface OpenRecording {
  recording: Recording;
  read: Read;
}

/** Some browsers unpack a download, and a person who corrects a recording has to. */
export async function openRecording(input: string): Promise<OpenRecording> {
  const isFolder = input !== '-' && statSync(input, { throwIfNoEntry: false })?.isDirectory();
  const folder = isFolder ? input : basename(input) === MANIFEST && dirname(input);
  const read = folder ? inFolder(folder) : inZip(await readInput(input, MAX_RECORDING_MB));
  const manifest = await read(MANIFEST);
  if (!manifest) throw new Failure('bad-input', `This is not a recording: it holds no ${MANIFEST}.`);
  return { recording: parseRecording(decodeText(manifest)), read };
}

const inFolder =
  (folder: string): Read =>
  async (path) =>
    existsSync(join(folder, path)) ? readInput(join(folder, path)) : undefined;

function inZip(zip: Buffer): Read {
  if (zip.toString('latin1', 0, 2) !== 'PK') {
    throw new Failure('bad-input', "This is not a recording, which is the ZIP file that a job's history offers.");
  }
  const sizes = new Map<string, number>();
  const unzip = (wanted?: string) => {
    try {
      return unzipSync(zip, { filter: ({ name, originalSize }) => sizes.set(name, originalSize) && name === wanted });
    } catch (error) {
      throw new Failure('bad-input', `The recording is damaged or cut short (${messageOf(error)}).`);
    }
  };
  unzip();
  // Packing a folder again puts its name before every path.
  const manifest = [...sizes.keys()].find((name) => basename(name) === MANIFEST) ?? MANIFEST;
  return (path) => {
    const name = manifest.slice(0, -MANIFEST.length) + path;
    if (!sizes.has(name)) return Promise.resolve(undefined);
    if (sizes.get(name)! > MAX_MEMBER_MB * 1e6) throw new Failure('too-large', `${path} is over ${MAX_MEMBER_MB} MB.`);
    return Promise.resolve(Buffer.from(unzip(name)[name]!));
  };
}

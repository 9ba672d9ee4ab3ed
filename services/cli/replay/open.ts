import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yauzl from 'yauzl';
import { MANIFEST, parseRecording, type Recording } from '../../../contracts/jobs/recording.ts';
import { Failure, messageOf } from '../../../contracts/messages/failure.ts';
import { decodeText } from '../../../lib/system/text.ts';
import { MAX_PICTURE_MB, readInput } from '../../../lib/terminal/inputs.ts';

/** The lab keeps no more than 1 GB of key frames. */
const MAX_RECORDING_MB = 1200;
const MAX_MANIFEST_MB = 20;
const MAX_MEMBERS = 50_000;

/** Undefined if the recording has no such file. */
type Read = (path: string) => Promise<Buffer | undefined>;

export interface OpenRecording {
  recording: Recording;
  read: Read;
}

const limitMbOf = (path: string) => (path === MANIFEST ? MAX_MANIFEST_MB : MAX_PICTURE_MB);

/** Some browsers unpack a download, and a person who corrects a recording has to. */
export async function openRecording(input: string): Promise<OpenRecording> {
  const isFolder = input !== '-' && statSync(input, { throwIfNoEntry: false })?.isDirectory();
  const folder = isFolder ? input : basename(input) === MANIFEST && dirname(input);
  const read = folder ? inFolder(folder) : await inZip(await readInput(input, MAX_RECORDING_MB));
  const manifest = await read(MANIFEST);
  if (!manifest) throw new Failure('bad-input', `This is not a recording: it holds no ${MANIFEST}.`);
  return { recording: parseRecording(decodeText(manifest)), read };
}

const inFolder =
  (folder: string): Read =>
  async (path) =>
    existsSync(join(folder, path)) ? readInput(join(folder, path), limitMbOf(path)) : undefined;

function damaged(error: unknown): never {
  if (error instanceof Failure) throw error;
  throw new Failure('bad-input', `The recording is damaged or cut short (${messageOf(error).replace(/\..*/s, '')}).`);
}

/** Nothing is written to disk, and yauzl stops a member as soon as it outgrows the size that it claims. */
async function inZip(bytes: Buffer): Promise<Read> {
  if (bytes.toString('latin1', 0, 2) !== 'PK') {
    throw new Failure('bad-input', "This is not a recording, which is the ZIP file that a job's history offers.");
  }
  const zip = await yauzl.fromBufferPromise(bytes).catch(damaged);
  const members = await membersOf(zip).catch(damaged);
  // Packing a folder again puts its name before every path.
  const manifest = [...members.keys()].find((name) => basename(name) === MANIFEST) ?? MANIFEST;
  return async (path) => {
    const member = members.get(manifest.slice(0, -MANIFEST.length) + path);
    if (!member) return undefined;
    const maxMb = limitMbOf(path);
    if (member.uncompressedSize > maxMb * 1e6) throw new Failure('too-large', `${path} is over ${maxMb} MB.`);
    return zip.openReadStreamPromise(member).then(buffer).catch(damaged);
  };
}

async function membersOf(zip: yauzl.ZipFile): Promise<Map<string, yauzl.Entry>> {
  if (zip.entryCount > MAX_MEMBERS) throw new Failure('too-large', `The recording has over ${MAX_MEMBERS} files.`);
  const members = new Map<string, yauzl.Entry>();
  for await (const member of zip.eachEntry()) members.set(member.fileName, member);
  return members;
}

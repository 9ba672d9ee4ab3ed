import { Zip, ZipDeflate, ZipPassThrough } from 'fflate';
import { frameIn, type JournalEntry } from '../../../contracts/jobs/job.ts';
import { MANIFEST, type Recording, RECORDING_VERSION } from '../../../contracts/jobs/recording.ts';
import type { LogLine } from '../../../contracts/lab/logs.ts';
import { isFailure } from '../../../contracts/messages/failure.ts';
import { VERSION } from '../../../lib/system/installation.ts';

const extensionOf = (picture: Buffer) => (picture[0] === 0xff ? 'jpg' : picture[0] === 0x89 ? 'png' : 'bin');

/** The bytes of a recording, which holds one frame in memory at a time. */
export async function* recordingOf(
  entries: JournalEntry[],
  log: LogLine[],
  loadFrame: (id: string) => Promise<Buffer>,
): AsyncGenerator<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  function add(file: ZipPassThrough | ZipDeflate, bytes: Buffer): void {
    zip.add(file);
    file.push(bytes, true);
  }

  const frames: Recording['frames'] = {};
  for (const [index, { event }] of entries.entries()) {
    const id = frameIn(event)?.id;
    if (!id || id in frames) continue;
    const picture = await loadFrame(id).catch((error: unknown) => {
      if (!isFailure(error, 'not-found')) throw error;
    });
    if (!picture) continue;
    frames[id] = `frames/${String(index + 1).padStart(4, '0')}-${event.type}.${extensionOf(picture)}`;
    add(new ZipPassThrough(frames[id]), picture);
    yield* chunks.splice(0);
  }

  const { job, rig } = entries[0]!;
  const manifest: Recording = {
    format: 'tablehand-recording',
    version: RECORDING_VERSION,
    tablehand: VERSION,
    job,
    rig,
    entries: entries.map(({ time, event }) => ({ time, event })),
    frames,
    log,
  };
  add(new ZipDeflate(MANIFEST), Buffer.from(`${JSON.stringify(manifest, null, 1)}\n`));
  zip.end();
  yield* chunks;
}

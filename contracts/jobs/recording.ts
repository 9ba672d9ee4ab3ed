// One job as a file: a ZIP that holds this manifest, and each key frame as the camera sent it.
import { z } from 'zod';
import { pluginOf } from '../games/installed.ts';
import { LogLine } from '../lab/logs.ts';
import { Failure, validate } from '../messages/failure.ts';
import { Name, Time } from '../messages/names.ts';
import { refuseLaterVersion } from '../messages/versions.ts';
import { checkedEntry, JobEvent } from './job.ts';

export const RECORDING_VERSION = 1;
export const MANIFEST = 'recording.json';
/** A list of faults can take a thousand times the memory of the text. */
const EXPLAINED_LENGTH = 500_000;

export const Recording = z.object({
  format: z.literal('tablehand-recording'),
  version: z.literal(RECORDING_VERSION),
  tablehand: z.string().describe('The release that wrote the file.'),
  job: Name,
  rig: Name,
  entries: z.array(z.object({ time: Time, event: JobEvent })).describe('The journal, oldest first.'),
  frames: z
    .record(Name, z.string().regex(/^frames\/[\w-]+\.\w+$/, 'expected a path such as frames/001.jpg'))
    .describe('The path of each picture, by its id. Those that the lab no longer had are absent.'),
  log: z.array(LogLine).describe('Oldest first.'),
});
export type Recording = z.infer<typeof Recording>;

/** For an entry from a file. As `checkedEntry`, and it also checks the fields that a game adds to the common entries. */
export function storedEntry(game: string, event: JobEvent): JobEvent {
  const { settings, request } = pluginOf(game)?.fields ?? {};
  const added = event.type === 'queued' ? settings : event.type === 'asked' ? request : undefined;
  if (added) validate(z.object(added), event, `The entry "${event.type}"`, 'bad-input');
  return checkedEntry(game, event, 'bad-input');
}

export function parseRecording(text: string): Recording {
  let value: { format?: unknown } | null;
  try {
    value = JSON.parse(text) as typeof value;
  } catch (error) {
    throw new Failure('bad-input', `${MANIFEST} is not JSON (${(error as Error).message}).`);
  }
  if (value?.format !== Recording.shape.format.value) throw new Failure('bad-input', `${MANIFEST} is not Tablehand's.`);
  refuseLaterVersion(value, RECORDING_VERSION, 'The recording');
  if (text.length > EXPLAINED_LENGTH && !z.validate(Recording, value)) {
    throw new Failure('bad-input', `${MANIFEST} is invalid, and too long for its faults to be listed.`);
  }
  const recording = validate(Recording, value, 'The recording', 'bad-input');
  const first = recording.entries[0]?.event;
  if (first?.type !== 'queued')
    throw new Failure('bad-input', 'The recording lacks the "queued" entry with which a journal begins.');
  for (const entry of recording.entries) entry.event = storedEntry(first.game, entry.event);
  return recording;
}

// A backup is gzipped lines of JSON: a header, the records, and a last line that shows that none is missing.
import { z } from 'zod';
import { Envelope } from '../messages/envelope.ts';
import { Name, Time } from '../messages/names.ts';
import { AccountName, StoredAccount } from '../people/accounts.ts';
import { Measured } from '../rig/measured.ts';
import { StoredTournament } from '../tournaments/tournament.ts';
import { JobEvent } from './job.ts';
import { storedEntry } from './recording.ts';

export const BACKUP_FORMAT = 'tablehand-backup';
export const BACKUP_VERSION = 1;

export const BackupHeader = z.object({
  format: z.literal(BACKUP_FORMAT),
  version: z.int(),
  release: z.string(),
  madeAt: Time,
});

export const BackupRecord = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('stop'), rig: Name, reason: z.string() }),
  z.object({ kind: z.literal('account'), account: StoredAccount }),
  z.object({ kind: z.literal('removed-account'), name: AccountName }),
  z.object({ kind: z.literal('calibration'), rig: Name, measured: Measured }),
  z.object({ kind: z.literal('profile'), name: z.string().regex(/^\w[\w .-]{0,99}$/), base64: z.base64() }),
  z.object({ kind: z.literal('frame'), id: Name, base64: z.string() }),
  z.object({
    kind: z.literal('entry'),
    envelope: Envelope.extend({ rig: Name, job: Name, time: Time, data: JobEvent }),
  }),
  z.object({ kind: z.literal('tournament'), stored: StoredTournament }),
  z.object({ kind: z.literal('end'), records: z.int() }),
]);
export type BackupRecord = z.infer<typeof BackupRecord>;

/** Is shown the entries of many jobs in their order, and fails at one that breaks the schema of its job's game. */
export function entryChecker(): (job: string, event: JobEvent) => void {
  const games = new Map<string, string>();
  return (job, event) => {
    if (event.type === 'queued') games.set(job, event.game);
    if (games.has(job)) storedEntry(games.get(job)!, event);
  };
}

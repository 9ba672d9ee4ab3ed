import type { BackupRecord } from '../../../contracts/jobs/backup.ts';
import { count } from '../../../contracts/jobs/narration.ts';

export const emptyTally = () => ({
  jobs: 0,
  frames: 0,
  calibrations: 0,
  stops: 0,
  accounts: 0,
  tournaments: 0,
  profiles: 0,
});
export type Tally = ReturnType<typeof emptyTally>;

export function addTo(tally: Tally, record: BackupRecord): void {
  if (record.kind === 'entry') tally.jobs += Number(record.envelope.data.type === 'queued');
  else if (record.kind !== 'end' && record.kind !== 'removed-account') tally[`${record.kind}s`]++;
}

export const describeTally = (tally: Tally): string =>
  new Intl.ListFormat('en-GB').format(Object.entries(tally).map(([things, many]) => count(many, things.slice(0, -1))));

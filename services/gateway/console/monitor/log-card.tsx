import { useEffect, useState } from 'preact/hooks';
import type { JobList } from '../../../../contracts/jobs/history.ts';
import { capitalised } from '../../../../contracts/jobs/narration.ts';
import type { LogFile, LogPage } from '../../../../contracts/lab/logs.ts';
import { LOG_LEVELS, SERVICES } from '../../../../contracts/messages/names.ts';
import { Input, Select, withChosen } from '../../../../lib/console/fields.tsx';
import { useKept, useLoaded, useStateWithin, useTicks } from '../../../../lib/console/hooks.ts';
import { queryOf } from '../../../../lib/console/lab/api.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { Card, Pager } from '../../../../lib/console/parts.tsx';
import { LogLines } from './log.tsx';

const TYPING_MS = 250;

function useSettled(text: string): string {
  const [settled, settle] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => settle(text), TYPING_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

export function LogCard({ session: { connection, lab } }: { session: Session }) {
  const [level = 'info', setLevel] = useKept<string>('log level');
  const [service = '', setService] = useKept<string>('log service');
  const [job = '', setJob] = useKept<string>('log job');
  const [text = '', setText] = useKept<string>('log text');
  const query = queryOf({ level, service, job, text: useSettled(text) });
  const [before, setBefore] = useStateWithin<number>(query);
  const ticks = useTicks(connection === 'live' && !before);
  const log = useLoaded<LogPage>(`/api/logs?${query}&${queryOf({ before })}`, ticks);
  const latestJobs = `${connection} ${lab?.rigs.map(({ job }) => job?.job).join()}`;
  const jobs = useLoaded<JobList>('/api/jobs', latestJobs).value?.jobs ?? [];
  const files = useLoaded<{ files: LogFile[] }>('/api/logs/files', connection).value?.files ?? [];

  const older = log.value?.before;
  const paging = (
    <Pager
      back="Newest"
      onBack={!!before && (() => setBefore(undefined))}
      onOlder={!!older && (() => setBefore(older))}
    />
  );
  return (
    <Card title="Log" class="log" actions={paging}>
      <div class="filters">
        <Select label="Lowest level" options={LOG_LEVELS} wordsFor={capitalised} value={level} onChange={setLevel} />
        <Select label="Service" any="All" options={SERVICES} value={service} onChange={setService} />
        <Select
          label="Job"
          any="All"
          options={withChosen(
            jobs.map((each) => each.job),
            job,
          )}
          value={job}
          onChange={setJob}
        />
        <Input type="search" label="Search the log" maxLength={200} value={text} onChange={setText} />
      </div>
      <LogLines log={log} whenEmpty={`No line matches${older ? ' so far; there are older ones' : ''}.`} />
      {files.length > 0 && (
        <details>
          <summary>Daily files ({files.length})</summary>
          <ul class="files">
            {files.map(({ name, bytes }) => (
              <li>
                <a href={`/api/logs/files/${name}`}>{name}</a>{' '}
                <span class="quiet">{Math.ceil(bytes / 1000).toLocaleString()} kB</span>
              </li>
            ))}
          </ul>
        </details>
      )}
    </Card>
  );
}

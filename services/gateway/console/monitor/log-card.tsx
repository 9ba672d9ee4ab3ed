import { queryOf } from '../../../../lib/console/lab/api.ts';
import { Input, Select } from '../../../../lib/console/fields.tsx';
import { useEffect, useState } from 'preact/hooks';
import type { JobList } from '../../../../contracts/jobs/history.ts';
import { capitalised } from '../../../../contracts/jobs/narration.ts';
import type { LogFile, LogPage } from '../../../../contracts/lab/logs.ts';
import { LOG_LEVELS, SERVICES } from '../../../../contracts/messages/names.ts';
import { useLoaded, useStateWithin } from '../../../../lib/console/hooks.ts';
import { Card } from '../../../../lib/console/parts.tsx';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { LogLines } from './log.tsx';

const REFRESH_MS = 3000;
const TYPING_MS = 250;

function useTicks(isRunning: boolean): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => isRunning && !document.hidden && setTicks((before) => before + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, [isRunning]);
  return ticks;
}

function useSettled(text: string): string {
  const [settled, settle] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => settle(text), TYPING_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

export function LogCard({ session: { connection, lab } }: { session: Session }) {
  const [level, setLevel] = useState('info');
  const [service, setService] = useState('');
  const [job, setJob] = useState('');
  const [text, setText] = useState('');
  const query = queryOf({ level, service, job, text: useSettled(text) });
  const [before, setBefore] = useStateWithin<number>(query);
  const ticks = useTicks(connection === 'live' && !before);
  const log = useLoaded<LogPage>(`/api/logs?${query}&${queryOf({ before })}`, ticks);
  const latestJobs = `${connection} ${lab?.rigs.map(({ job }) => job?.job).join()}`;
  const jobs = useLoaded<JobList>('/api/jobs', latestJobs).value?.jobs ?? [];
  const files = useLoaded<{ files: LogFile[] }>('/api/logs/files', connection).value?.files ?? [];

  const paging = (before ?? log.value?.before) && (
    <>
      <button class="small" disabled={!before} onClick={() => setBefore(undefined)}>
        Newest
      </button>
      <button class="small" disabled={!log.value?.before} onClick={() => setBefore(log.value!.before)}>
        Older
      </button>
    </>
  );
  return (
    <Card title="Log" class="log" actions={paging}>
      <div class="filters">
        <Select label="Lowest level" options={LOG_LEVELS} wordsFor={capitalised} value={level} onChange={setLevel} />
        <Select label="Service" any="All" options={SERVICES} value={service} onChange={setService} />
        <Select label="Job" any="All" options={jobs.map((each) => each.job)} value={job} onChange={setJob} />
        <Input type="search" label="Search the log" maxLength={200} value={text} onChange={setText} />
      </div>
      <LogLines log={log} whenEmpty={`No line matches${log.value?.before ? ' so far; there are older ones' : ''}.`} />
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

import { useState } from 'preact/hooks';
import { gameNames } from '../../../../contracts/games/installed.ts';
import type { JobList, JobSummary } from '../../../../contracts/jobs/history.ts';
import { useLoaded, useStateWithin } from '../../../../lib/console/hooks.ts';
import { Icon } from '../../../../lib/console/icons.tsx';
import { Card, Empty, Notice } from '../../../../lib/console/parts.tsx';
import type { Session } from '../../../../lib/console/session.ts';
import { inConsoleWords, titleOf } from '../../../../lib/console/wording.ts';
import { Filters, queryOf, Select } from '../monitor/filters.tsx';
import { lasting, when } from '../monitor/times.ts';
import { Outcome } from './outcome.tsx';
import { lengthOf } from './phases.tsx';
import { MakeRoom } from './prune.tsx';

const RESULTS = [
  ['', 'All'],
  ['finished', 'Played to the end'],
  ['unfinished', 'Not finished'],
  ['active', 'Under way'],
] as const;

export function JobsList({ session: { lab, rigNames, connection } }: { session: Session }) {
  const [game, setGame] = useState('');
  const [result, setResult] = useState('');
  const [rig, setRig] = useState('');
  const [prunings, setPrunings] = useState(0);
  const query = queryOf({ game, result, rig });
  /** The last job of each page that has been left behind. */
  const [pages = [], setPages] = useStateWithin<string[]>(`${query} ${prunings}`);
  const version = `${connection} ${prunings} ${lab?.ready} ${lab?.rigs.map(({ job }) => job?.updatedAt).join()}`;
  const { value, error } = useLoaded<JobList>(`/api/jobs?${query}&${queryOf({ before: pages.at(-1) })}`, version);

  const paging = (pages.length > 0 || value?.hasMore) && (
    <>
      <button class="small" disabled={pages.length === 0} onClick={() => setPages(pages.slice(0, -1))}>
        Newer
      </button>
      <button class="small" disabled={!value?.hasMore} onClick={() => setPages([...pages, value!.jobs.at(-1)!.job])}>
        Older
      </button>
    </>
  );
  if (!query && value?.totals.jobs === 0 && prunings === 0) {
    return (
      <Empty icon="clock">
        No job has run yet. <a href="#">Play a game</a>, and it is kept here step by step.
      </Empty>
    );
  }
  return (
    <>
      <Totals totals={value?.totals} />
      <Card title="Jobs" actions={paging}>
        <Filters>
          <Select
            label="Game"
            value={game}
            onChange={setGame}
            options={[['', 'All'], ...gameNames().map((each) => [each, titleOf(each)] as const)]}
          />
          <Select label="Result" value={result} onChange={setResult} options={[...RESULTS]} />
          {rigNames.length > 1 && (
            <Select
              label="On rig"
              value={rig}
              onChange={setRig}
              options={[['', 'All'], ...rigNames.map((each) => [each, each] as const)]}
            />
          )}
        </Filters>
        {error ? (
          <Notice tone="bad">The history cannot be loaded. {error}</Notice>
        ) : !value ? (
          <Empty icon="clock">Loading the history…</Empty>
        ) : value.jobs.length > 0 ? (
          <ol class="jobs">
            {value.jobs.map((job) => (
              <Row key={job.job} job={job} />
            ))}
          </ol>
        ) : (
          <Empty>{query ? 'No job matches these filters.' : 'No job is left.'}</Empty>
        )}
      </Card>
      <MakeRoom disk={lab?.disk} onDeleted={() => setPrunings(prunings + 1)} />
    </>
  );
}

function Totals({ totals }: { totals?: JobList['totals'] }) {
  const figures = [
    ['Jobs', totals?.jobs],
    ['Played to the end', totals?.finished],
    ['Not finished', totals?.unfinished],
    ['Time at work', totals?.workingMs ? lasting(totals.workingMs) : undefined],
  ];
  return (
    <dl class="totals">
      {figures.map(([name, figure]) => (
        <div>
          <dt>{name}</dt>
          <dd>{figure ?? '–'}</dd>
        </div>
      ))}
    </dl>
  );
}

function Row({ job }: { job: JobSummary }) {
  const [isGone, setGone] = useStateWithin<boolean>(job.frame?.id);
  return (
    <li>
      <a href={`#history/${job.job}`}>
        <span class="thumbnail">
          {job.frame && !isGone ? (
            <img src={`/api/frames/${job.frame.id}/small.jpg`} alt="" loading="lazy" onError={() => setGone(true)} />
          ) : (
            <Icon name="camera" />
          )}
        </span>
        <span class="name">
          <strong>{titleOf(job.game)}</strong>
          <span class="quiet">
            {job.job} on {job.rig}
          </span>
        </span>
        <span class="result">
          <Outcome job={job} />
        </span>
        <span class="why quiet">{job.error && inConsoleWords(job.error.message)}</span>
        <span class="times">
          <time dateTime={job.startedAt}>{when(job.startedAt)}</time>
          <span class="quiet">{lasting(lengthOf(job))}</span>
        </span>
      </a>
    </li>
  );
}

import { useState } from 'preact/hooks';
import type { JobList, JobSummary } from '../../../../contracts/jobs/history.ts';
import { Select, withChosen, worded } from '../../../../lib/console/fields.tsx';
import { useKept, useLoaded, useStateWithin } from '../../../../lib/console/hooks.ts';
import { Icon } from '../../../../lib/console/icons.tsx';
import { queryOf } from '../../../../lib/console/lab/api.ts';
import { allGames, titleOf } from '../../../../lib/console/lab/kinds.ts';
import { explain } from '../../../../lib/console/lab/remedies.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { Card, Empty, Loading, Pager } from '../../../../lib/console/parts.tsx';
import { lasting, when } from '../monitor/times.ts';
import { Outcome, whose } from './outcome.tsx';
import { lengthOf } from './phases.tsx';
import { MakeRoom } from './prune.tsx';

const RESULTS = { finished: 'Played to the end', unfinished: 'Not finished', active: 'Under way' };

export function JobsList({ session: { lab, rigNames, connection, user } }: { session: Session }) {
  const [game = '', setGame] = useKept<string>('history game');
  const [result = '', setResult] = useKept<string>('history result');
  const [rig = '', setRig] = useKept<string>('history rig');
  const [prunings, setPrunings] = useState(0);
  const query = queryOf({ game, result, rig });
  /** The last job of each page that has been left behind. */
  const [pages = [], setPages] = useKept<string[]>('history pages', `${query} ${prunings}`);
  const version = `${connection} ${prunings} ${lab?.ready} ${lab?.rigs.map(({ job }) => job?.updatedAt).join()}`;
  const { value, error } = useLoaded<JobList>(`/api/jobs?${query}&${queryOf({ before: pages.at(-1) })}`, version);

  const newer = () => setPages(pages.slice(0, -1));
  const older = () => setPages([...pages, value!.jobs.at(-1)!.job]);
  const paging = <Pager back="Newer" onBack={pages.length > 0 && newer} onOlder={!!value?.hasMore && older} />;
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
        <div class="filters">
          <Select
            label="Game"
            any="All"
            options={withChosen(allGames(), game)}
            wordsFor={titleOf}
            value={game}
            onChange={setGame}
          />
          <Select label="Result" any="All" {...worded(RESULTS)} value={result} onChange={setResult} />
          {(rigNames.length > 1 || rig) && (
            <Select label="On rig" any="All" options={withChosen(rigNames, rig)} value={rig} onChange={setRig} />
          )}
        </div>
        {!value ? (
          <Loading what="history" error={error} />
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
      {user?.role === 'teacher' && <MakeRoom disk={lab?.disk} onDeleted={() => setPrunings(prunings + 1)} />}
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
          <span class="quiet">{whose(job)}</span>
        </span>
        <span class="result">
          <Outcome job={job} />
        </span>
        <span class="why quiet">{job.error && explain(job.error)}</span>
        <span class="times">
          <time dateTime={job.startedAt}>{when(job.startedAt)}</time>
          <span class="quiet">{lasting(lengthOf(job))}</span>
        </span>
      </a>
    </li>
  );
}

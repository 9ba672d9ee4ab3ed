import { useEffect, useRef, useState } from 'preact/hooks';
import type { Duel } from '../../../../contracts/games/duel.ts';
import type { JobHistory } from '../../../../contracts/jobs/history.ts';
import type { LogPage } from '../../../../contracts/lab/logs.ts';
import { maySteer } from '../../../../contracts/people/access.ts';
import { useKept, useLoaded } from '../../../../lib/console/hooks.ts';
import { Icon } from '../../../../lib/console/icons.tsx';
import { kindOf, narrateStep, titleOf } from '../../../../lib/console/lab/kinds.ts';
import { explain } from '../../../../lib/console/lab/remedies.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { Card, Loading, Notice } from '../../../../lib/console/parts.tsx';
import { LogLines } from '../monitor/log.tsx';
import { lasting, when } from '../monitor/times.ts';
import { Outcome, whose } from './outcome.tsx';
import { lengthOf, PHASE_NAMES, Phases } from './phases.tsx';
import { Player } from './player.tsx';
import { Pruner } from './prune.tsx';

const Back = () => (
  <a class="back" href="#history">
    <Icon name="left" />
    All jobs
  </a>
);

const Players = ({ players: [first, second], tournament }: Duel) => (
  <p>
    <bdi>{first.name}</bdi> against <bdi>{second.name}</bdi>
    {tournament && (
      <>
        , in <a href={`#tournaments/${tournament}`}>{tournament}</a>
      </>
    )}
  </p>
);

export function JobDetails({ session: { lab, connection, user }, name }: { session: Session; name: string }) {
  const live = lab?.rigs.find(({ job }) => job?.job === name)?.job;
  const path = `/api/jobs/${encodeURIComponent(name)}`;
  const { value: history, error } = useLoaded<JobHistory>(`${path}/history`, `${connection} ${live?.updatedAt}`);
  const isTeacher = user?.role === 'teacher';
  const log = useLoaded<LogPage>(
    history && isTeacher ? `/api/logs?job=${name}&limit=2000` : undefined,
    `${connection} ${history?.state}`,
  );
  // Until a step is chosen the last is shown, so the page follows a job that is under way.
  const [chosen, choose] = useKept<number>('history step', name);
  const [hasLostPictures, setLostPictures] = useState(false);
  if (!history) {
    return (
      <>
        <Back />
        <Loading what="job" error={error} />
      </>
    );
  }

  const downloads = kindOf(history.game).downloadsOf?.(history.steps.map(({ event }) => event));
  const last = history.steps.length - 1;
  const at = Math.min(chosen ?? last, last);
  const goTo = (step: number) => choose(step >= last ? undefined : Math.max(0, step));
  return (
    <>
      <Back />
      <div class="title">
        <div>
          <h2>
            {titleOf(history.game)} <Outcome job={history} />
          </h2>
          <p class="quiet">
            {whose(history)} · {when(history.startedAt)} · {lasting(lengthOf(history))}
          </p>
          {history.duel && <Players {...history.duel} />}
        </div>
        <div class="controls">
          {downloads?.map(({ label, file }) => (
            <a class="button" href={`${path}/${file}`}>
              {label}
            </a>
          ))}
          {user && maySteer(user, history) && (
            <a class="button" href={`${path}/recording.zip`}>
              <Icon name="download" />
              Download recording
            </a>
          )}
        </div>
      </div>
      {history.error && (
        <Notice tone={history.state === 'paused' ? 'attention' : 'bad'}>{explain(history.error)}</Notice>
      )}
      <div class="split">
        <Player isBare={hasLostPictures} history={history} at={at} goTo={goTo} />
        <Card title="Steps" class="steps">
          <Phases job={history} />
          <Steps history={history} at={at} goTo={goTo} />
        </Card>
      </div>
      {isTeacher && history.state === 'ended' && (
        <Pruner
          which={{ jobs: [name] }}
          whole="this job"
          onDeleted={({ picturesOnly }) => (picturesOnly ? setLostPictures(true) : location.replace('#history'))}
        />
      )}
      {isTeacher && (
        <Card title="Log" class="log">
          <LogLines
            log={log}
            job={name}
            whenEmpty="No lines of this job are kept; the log's daily files go back some weeks."
          />
        </Card>
      )}
    </>
  );
}

function Steps({ history, at, goTo }: { history: JobHistory; at: number; goTo: (step: number) => void }) {
  const { steps } = history;
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // The list alone scrolls: on a phone, the page would leave the picture behind.
    const box = list.current!;
    const { offsetTop, offsetHeight } = box.children[at] as HTMLElement;
    if (box.contains(document.activeElement)) box.querySelectorAll('button')[at]!.focus({ preventScroll: true });
    box.scrollTop = Math.min(offsetTop, Math.max(box.scrollTop, offsetTop + offsetHeight - box.clientHeight));
  }, [at]);
  function steer(event: KeyboardEvent): void {
    const step = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: steps.length }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    goTo(step);
  }
  return (
    <ol ref={list} onKeyDown={steer}>
      {steps.map(({ ms, phase, ...step }, index) => (
        <li>
          <button
            aria-current={index === at ? 'step' : undefined}
            tabIndex={index === at ? 0 : -1}
            onClick={() => goTo(index)}
          >
            <span class="swatch" data-phase={phase} title={PHASE_NAMES[phase]} />
            <span>{narrateStep(step)}</span>
            <span class="quiet">{index > 0 && lasting(ms)}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

import { useState } from 'preact/hooks';
import { maySteer } from '../../../../contracts/people/access.ts';
import type { Tournament } from '../../../../contracts/tournaments/tournament.ts';
import { narratePlan } from '../../../../contracts/tournaments/words.ts';
import { useAsked, useLoaded, useTicks } from '../../../../lib/console/hooks.ts';
import { post } from '../../../../lib/console/lab/api.ts';
import { titleOf } from '../../../../lib/console/lab/kinds.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { CancelButton, Loading, Notice, Trouble } from '../../../../lib/console/parts.tsx';
import { type Act, Entries } from './entries.tsx';
import { State } from './list.tsx';
import { Games, Standings } from './results.tsx';

function Controls({ shown: { state, entrants }, act }: { shown: Tournament; act: Act }) {
  const [isDeleting, setDeleting] = useState(false);
  if (isDeleting) {
    return (
      <div class="controls" role="group" aria-label="Delete">
        <span>Delete it for good? Its games stay in the history.</span>
        <button class="stop" onClick={() => act('delete')}>
          Yes, delete
        </button>
        <CancelButton onClick={() => setDeleting(false)} />
      </div>
    );
  }
  return (
    <div class="controls">
      {(state === 'open' || state === 'paused') && (
        <button class="primary" disabled={entrants.length < 2} onClick={() => act('start')}>
          {state === 'open' ? 'Start' : 'Go on'}
        </button>
      )}
      {state === 'running' && <button onClick={() => act('pause')}>Pause</button>}
      <button onClick={() => setDeleting(true)}>Delete</button>
    </div>
  );
}

export function TournamentDetails({ session, name }: { session: Session; name: string }) {
  const path = `/api/tournaments/${encodeURIComponent(name)}`;
  const [{ problem, isBusy }, ask] = useAsked<unknown>();
  const [isOver, setOver] = useState(false);
  const version = `${session.connection} ${useTicks(!isOver)} ${isBusy}`;
  const { value: shown, error } = useLoaded<Tournament>(path, version);
  if (isOver !== (shown?.state === 'ended')) setOver(!isOver);
  const act: Act = (action, body) =>
    ask(post(`${path}/${action}`, body).then(() => action === 'delete' && location.replace('#tournaments')));

  const back = <a href="#tournaments">All tournaments</a>;
  if (!shown) {
    return (
      <>
        {back}
        <Loading what="tournament" error={error} />
      </>
    );
  }
  return (
    <>
      {back}
      <div class="title">
        <div>
          <h2>
            {shown.tournament} <State state={shown.state} />
          </h2>
          <p class="quiet">
            {titleOf(shown.game)}. {narratePlan(shown)}
          </p>
        </div>
        {session.user && maySteer(session.user, shown) && <Controls shown={shown} act={act} />}
      </div>
      <Trouble problem={problem} />
      {shown.holdUp && <Notice tone="attention">{shown.holdUp.message}</Notice>}
      {shown.state === 'open' ? (
        session.user && <Entries shown={shown} user={session.user} act={act} />
      ) : (
        <>
          <Standings shown={shown} path={path} />
          <Games shown={shown} path={path} />
        </>
      )}
    </>
  );
}

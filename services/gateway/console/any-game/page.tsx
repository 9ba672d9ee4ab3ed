// The page of a game that has none of its own in the bundle, such as one that the lab loads from outside.
import { useState } from 'preact/hooks';
import type { FormProps, GamePageProps } from '../../../../lib/console/facet.ts';
import { Choice, Select, worded } from '../../../../lib/console/fields.tsx';
import { JobCard, jobOf } from '../../../../lib/console/job.tsx';
import { titleOf } from '../../../../lib/console/lab/kinds.ts';
import { isPlaying } from '../../../../lib/console/lab/session.ts';
import { NewJob } from '../../../../lib/console/new-job.tsx';
import { LiveTable } from '../../../../lib/console/pictures/live-table.tsx';
import { type Schema, Settings } from './settings.tsx';

export function AnyGameForm({ session, kind }: FormProps) {
  const [game, setGame] = useState(kind.games[0]!);
  const [settings, setSettings] = useState({});
  const [opponent, setOpponent] = useState('person');
  const isSimulated = session.rig?.simulated;
  const properties = { ...(isSimulated && (kind.deal as Schema).properties), ...(kind.settings as Schema).properties };
  const canWatch = isSimulated && kind.isForTwo;
  const request = { ...settings, game, opponent: canWatch ? opponent : undefined };
  return (
    <NewJob session={session} kind={kind} title={`Play ${kind.title}`} action="Start" request={request}>
      {kind.games.length > 1 && (
        <Select label="Game" options={kind.games} wordsFor={titleOf} value={game} onChange={setGame} />
      )}
      <Settings schema={{ properties }} value={settings} onChange={setSettings} />
      {canWatch && (
        <Choice
          label="Your side is played by"
          {...worded({ person: 'You', simulated: 'The simulator' })}
          value={opponent}
          onChange={setOpponent}
        />
      )}
    </NewJob>
  );
}

export function AnyGamePage({ session, kind }: GamePageProps) {
  const job = jobOf(session, kind);
  return (
    <div class="split">
      <LiveTable session={session} />
      <div class="stack">
        {job && <JobCard session={session} title={titleOf(job.game)} />}
        {!isPlaying(job) && <AnyGameForm session={session} kind={kind} />}
      </div>
    </div>
  );
}

import { Icon } from '../../../../lib/console/icons.tsx';
import { JobStatus, type Kind, KINDS } from '../../../../lib/console/job.tsx';
import { LiveTable } from '../../../../lib/console/live-table.tsx';
import { Notice } from '../../../../lib/console/parts.tsx';
import type { PageProps } from '../../../../lib/console/session.ts';
import { Art } from './art.tsx';
import { useDemos } from './demos.ts';
import './style.css';

const TILES: [kind: Kind, title: string, invitation: string][] = [
  ['puzzles', 'Puzzles', 'Choose one of ten'],
  ['gomoku', 'Gomoku', 'Play against the robot'],
  ['sticks', 'Pick-up sticks', 'Clear a pile'],
];

export function StartPage({ session }: PageProps) {
  const { rig } = session;
  const demos = useDemos(session);
  const hasDemos = rig?.simulated && !rig.manual;
  return (
    <div class="split">
      <LiveTable session={session}>
        {hasDemos && demos.canPlay && !demos.showing && (
          <button class="tour primary" onClick={demos.tour}>
            <Icon name="play" />
            Watch it play
          </button>
        )}
      </LiveTable>
      <div class="stack">
        {(rig?.job || demos.isStarting) && (
          <section class="card" aria-label="The rig's job">
            {demos.isStarting ? <Notice tone="busy">Setting the table…</Notice> : <JobStatus session={session} />}
          </section>
        )}
        {TILES.map(([kind, title, invitation]) => (
          <section key={kind} class="tile" aria-label={title} aria-current={demos.showing === kind}>
            <Art kind={kind} />
            <div>
              <h2>{title}</h2>
              <a href={`#${kind}`}>{demos.showing === kind ? 'On the table now' : invitation}</a>
            </div>
            {hasDemos && (
              <button
                aria-label={`Watch ${KINDS[kind]}`}
                title={`Watch ${KINDS[kind]}`}
                disabled={!demos.canPlay}
                onClick={() => demos.play(kind)}
              >
                <Icon name="play" />
              </button>
            )}
          </section>
        ))}
        {rig && (
          <p class="quiet about">
            {rig.simulated
              ? 'This rig is simulated, and the robot knows only what its camera sees. '
              : 'Is this rig new? '}
            <a href="#set-up">{rig.simulated ? 'Try setting it up.' : 'Set it up, step by step.'}</a>
          </p>
        )}
      </div>
    </div>
  );
}

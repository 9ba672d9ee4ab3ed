import type { ComponentChildren } from 'preact';
import { Icon } from '../../../../lib/console/icons.tsx';
import { JobStatus } from '../../../../lib/console/job.tsx';
import { allKinds, type Kind } from '../../../../lib/console/lab/kinds.ts';
import type { PageProps } from '../../../../lib/console/lab/session.ts';
import { Notice } from '../../../../lib/console/parts.tsx';
import { LiveTable } from '../../../../lib/console/pictures/live-table.tsx';
import { Label } from '../../../../lib/console/pictures/picture.tsx';
import { useDemos } from './demos.tsx';
import './style.css';

/** A game with no art of its own gets its initial. */
const plainCardOf = ({ title }: Kind): NonNullable<Kind['card']> => ({
  invitation: () => 'Play a game',
  art: (
    <>
      <rect width="60" height="60" fill="#4b5563" />
      <Label class="initial" x={30} y={30} size={34}>
        {title.charAt(0)}
      </Label>
    </>
  ),
});

function Tile({ kind, isShowing, children }: { kind: Kind; isShowing: boolean; children: ComponentChildren }) {
  const { title = kind.title, invitation, art } = kind.card ?? plainCardOf(kind);
  return (
    <section class="tile" aria-label={title} aria-current={isShowing}>
      <svg class="art" viewBox="0 0 60 60" aria-hidden="true">
        {art}
      </svg>
      <div>
        <h2>{title}</h2>
        <a href={`#${kind.name}`}>{isShowing ? 'On the table now' : invitation(kind.games)}</a>
      </div>
      {children}
    </section>
  );
}

export function StartPage({ session }: PageProps) {
  const { rig, user } = session;
  const demos = useDemos();
  const hasDemos = rig?.simulated && !rig.manual;
  return (
    <div class="split">
      <LiveTable session={session}>
        {hasDemos && demos.tour && demos.canPlay && !demos.showing && (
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
        {allKinds()
          .filter(({ isForPrograms }) => !isForPrograms)
          .map((kind) => (
            <Tile key={kind.name} kind={kind} isShowing={demos.showing?.name === kind.name}>
              {hasDemos && (
                <button
                  aria-label={`Watch ${kind.called}`}
                  title={`Watch ${kind.called}`}
                  disabled={!demos.canPlay}
                  onClick={() => demos.play(kind)}
                >
                  <Icon name="play" />
                </button>
              )}
            </Tile>
          ))}
        {rig && user?.role === 'teacher' && (
          <p class="quiet about">
            {rig.simulated
              ? 'This rig is simulated, and the robot knows only what its camera sees. '
              : 'Is this rig new? '}
            {rig.simulated ? (
              <>
                <a href="#set-up">Try setting it up</a>, or <a href="#connect">connect your machine</a>.
              </>
            ) : (
              <a href="#set-up">Set it up, step by step.</a>
            )}
          </p>
        )}
      </div>
    </div>
  );
}

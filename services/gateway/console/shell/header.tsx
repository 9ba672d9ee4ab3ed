import { useEffect, useState } from 'preact/hooks';
import { Guard } from '../../../../lib/console/guard.tsx';
import { Icon, type IconName } from '../../../../lib/console/icons.tsx';
import { isPlaying, isUsable, type Session } from '../../../../lib/console/lab/session.ts';
import { Badge, type Tone } from '../../../../lib/console/parts.tsx';
import { isOffered, type Page } from '../pages.ts';
import { Banners } from './banners.tsx';
import { SignOut } from './sign-out.tsx';
import { ThemeButton } from './theme.tsx';
import { Webcam } from './webcam.tsx';
import './style.css';

const LOOKS = {
  connecting: ['plain', 'clock'],
  unknown: ['bad', 'offline'],
  offline: ['bad', 'offline'],
  stopped: ['bad', 'stop'],
  stopping: ['bad', 'clock'],
  'may move': ['bad', 'warning'],
  idle: ['good', 'check'],
  moving: ['busy', 'play'],
  playing: ['busy', 'play'],
  paused: ['attention', 'pause'],
} satisfies Record<string, [Tone, IconName]>;

function stateOf({ connection, rig }: Session): keyof typeof LOOKS {
  if (connection !== 'live') return connection === 'lost' ? 'unknown' : 'connecting';
  if (rig?.pendingStop) return rig.pendingStop.error ? 'may move' : 'stopping';
  if (!rig || !isUsable(rig)) return rig?.state ?? 'offline';
  // Between two motions the rig is idle for a moment, which is not worth a flicker.
  if (isPlaying(rig.job)) return 'playing';
  return rig.state === 'idle' && rig.job?.state === 'paused' ? 'paused' : rig.state;
}

function RigState({ session }: { session: Session }) {
  const state = stateOf(session);
  const [tone, icon] = LOOKS[state];
  return (
    <span id="rig-state" role="status">
      <Badge tone={tone} icon={icon}>
        {session.rigName && <span class="rig-name">{session.rigName}:</span>} {state}
      </Badge>
    </span>
  );
}

function RigChoice({ session: { rigNames, rigName, chooseRig } }: { session: Session }) {
  if (rigNames.length < 2) return null;
  return (
    <select aria-label="Rig" value={rigName} onChange={({ currentTarget }) => chooseRig(currentTarget.value)}>
      {rigNames.map((name) => (
        <option>{name}</option>
      ))}
    </select>
  );
}

export function Header({ session, pages, page }: { session: Session; pages: Page[]; page: Page | undefined }) {
  const [isMenuOpen, setMenuOpen] = useState(false);
  useEffect(() => setMenuOpen(false), [page?.name, session.rigName]);
  return (
    <header onKeyDown={({ key }) => key === 'Escape' && setMenuOpen(false)}>
      <div class="bar">
        {/* First in the document, so that one Tab reaches it. */}
        <button class="stop" accessKey="s" onClick={() => void session.act('stop')}>
          <Icon name="stop" />
          Stop
        </button>
        <button
          class="menu-button bare"
          aria-label="Menu"
          aria-controls="menu"
          aria-expanded={isMenuOpen}
          onClick={() => setMenuOpen(!isMenuOpen)}
        >
          <Icon name={isMenuOpen ? 'close' : 'menu'} />
        </button>
        <h1>
          <a href="#">
            <img src={new URL('../../../../lib/console/icon.svg', import.meta.url).href} alt="" />
            <span>Tablehand</span>
          </a>
        </h1>
        <div id="menu">
          <nav aria-label="Pages">
            {(['play', 'lab'] as const).map((group) => (
              <div>
                {pages
                  .filter(
                    (each) =>
                      each.group === group &&
                      isOffered(each, session) &&
                      [undefined, session.rig?.job?.game].includes(each.onlyDuring),
                  )
                  .map((each) => (
                    <a
                      href={`#${each.name}`}
                      aria-current={each === page ? 'page' : undefined}
                      onClick={() => setMenuOpen(false)}
                    >
                      {each.title}
                    </a>
                  ))}
              </div>
            ))}
          </nav>
          <ThemeButton />
          <RigChoice session={session} />
          <SignOut user={session.user} />
        </div>
        <Guard what="The state" scope={session.rig?.state}>
          <RigState session={session} />
        </Guard>
      </div>
      <Guard what="A banner" scope={session.rig?.state}>
        <Banners session={session} />
      </Guard>
      <Guard what="The webcam">
        <Webcam session={session} />
      </Guard>
    </header>
  );
}

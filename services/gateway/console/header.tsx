import { isPlaying, isUsable, type Session } from './session.ts';

const PAGES = { puzzles: 'Puzzles', gomoku: 'Gomoku' };
export type Page = keyof typeof PAGES;

export function Header({ session, page }: { session: Session; page: Page }) {
  const { rig, rigNames, rigName, refusal, trouble, act } = session;
  // Between two motions the rig is idle for a moment, which is not worth a flicker.
  const state = !rig ? 'offline' : isUsable(rig) && isPlaying(rig.job) ? 'playing' : rig.state;
  return (
    <header>
      <div class="bar">
        <h1>
          <img src={new URL('./icon.svg', import.meta.url).href} alt="" />
          <span>Tablehand</span>
        </h1>
        <nav aria-label="Games">
          {Object.entries(PAGES).map(([name, title]) => (
            <a href={`#${name}`} aria-current={name === page ? 'page' : undefined}>
              {title}
            </a>
          ))}
        </nav>
        {rigNames.length > 1 && (
          <select
            aria-label="Rig"
            value={rigName}
            onChange={({ currentTarget }) => session.chooseRig(currentTarget.value)}
          >
            {rigNames.map((name) => (
              <option>{name}</option>
            ))}
          </select>
        )}
        <span id="rig-state" class="badge" role="status" data-state={state}>
          {rig ? `${rig.rig}: ${state}` : trouble ? 'no rig' : 'connecting'}
        </span>
        {state === 'stopped' && <button onClick={() => void act('reset')}>Reset</button>}
        <button class="stop" onClick={() => void act('stop')}>
          Stop
        </button>
      </div>
      <p id="alert" class="alert" role="alert" hidden={!refusal && !trouble}>
        {refusal || trouble}
        {refusal && (
          <button aria-label="Dismiss" onClick={session.dismissRefusal}>
            ×
          </button>
        )}
      </p>
    </header>
  );
}

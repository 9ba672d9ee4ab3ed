import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { GomokuPage } from './gomoku/page.tsx';
import { Header, type Page } from './header.tsx';
import { PuzzlePage } from './puzzle-page.tsx';
import { isPlaying, type Session, useSession } from './session.ts';

const pageInAddress = (): Page | undefined =>
  (['puzzles', 'gomoku'] as const).find((page) => location.hash === `#${page}`);

/** The address names the page; without one it is that of the rig's job. A job that is under way brings up its own. */
function usePage({ rig }: Session): Page {
  const [chosen, choose] = useState(pageInAddress);
  const ofRig = (rig?.job?.game ?? rig?.games[0]) === 'gomoku' ? 'gomoku' : 'puzzles';
  const running = isPlaying(rig?.job) ? rig?.job?.job : undefined;
  useEffect(() => addEventListener('hashchange', () => choose(pageInAddress())), []);
  useEffect(() => {
    if (running && chosen && chosen !== ofRig) location.replace(`#${ofRig}`);
  }, [running]);
  return chosen ?? ofRig;
}

function Console() {
  const session = useSession();
  const page = usePage(session);
  const Game = page === 'gomoku' ? GomokuPage : PuzzlePage;
  return (
    <>
      <Header session={session} page={page} />
      <Game key={session.rigName} session={session} />
      <footer>
        <a href="/openapi.json">REST API</a> · <a href="/asyncapi.json">Bus subjects</a> · <a href="/healthz">Health</a>
      </footer>
    </>
  );
}

render(<Console />, document.body);

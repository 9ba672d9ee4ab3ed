import { render } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { GameList } from '../../../contracts/games/listing.ts';
import { Guard } from '../../../lib/console/guard.tsx';
import { useLoaded } from '../../../lib/console/hooks.ts';
import { useSession } from '../../../lib/console/lab/session.ts';
import { Empty } from '../../../lib/console/parts.tsx';
import { isOffered, pagesFor } from './pages.ts';
import { Header } from './shell/header.tsx';
import { Demos } from './start/demos.tsx';

/** `#history/abc` is the page `history`, with the path `['abc']`. Undefined if its escapes are malformed. */
function partsOf(hash: string): string[] | undefined {
  try {
    return hash.slice(1).split('/').map(decodeURIComponent);
  } catch {
    return undefined;
  }
}

function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener('hashchange', () => setHash(location.hash)), []);
  return hash;
}

function NoPage({ areGamesKnown }: { areGamesKnown: boolean }) {
  if (!areGamesKnown) return <Empty icon="clock">Waiting for the lab…</Empty>;
  return (
    <Empty>
      There is no such page. <a href="#">Go to the start.</a>
    </Empty>
  );
}

function Console() {
  const session = useSession();
  // A gateway that has come back may have other games. While they are the same, the pages must keep their state.
  const games = useLoaded<GameList>('/api/games', session.connection).value?.games;
  const pages = useMemo(() => pagesFor(games ?? []), [JSON.stringify(games)]);
  const hash = useHash();
  const [name, ...path] = partsOf(hash) ?? [];
  const page = name === '' ? pages[0] : pages.find((page) => page.name === name);
  useEffect(() => {
    document.title = page && page !== pages[0] ? `${page.title} · Tablehand` : 'Tablehand';
    scrollTo(0, 0);
  }, [page?.name]);
  return (
    <>
      <Header session={session} pages={pages} page={page} />
      <main class={page && `${page.name}-page`} data-connection={session.connection}>
        <Guard what="The tour" scope={hash}>
          <Demos session={session}>
            <Guard what="This page" scope={`${hash} ${session.rigName}`}>
              {page && session.user && !isOffered(page, session) ? (
                <Empty>This page is not for a {session.user.role}.</Empty>
              ) : page ? (
                <page.View key={session.rigName} session={session} path={path} />
              ) : (
                <NoPage areGamesKnown={!!games} />
              )}
            </Guard>
          </Demos>
        </Guard>
      </main>
      <footer>
        <a href="/openapi.json">REST API</a> · <a href="/asyncapi.json">Bus subjects</a> · <a href="/healthz">Health</a>
      </footer>
    </>
  );
}

render(<Console />, document.body);

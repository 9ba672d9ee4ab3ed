import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Guard } from '../../../lib/console/guard.tsx';
import { Empty } from '../../../lib/console/parts.tsx';
import { type PageProps, useSession } from '../../../lib/console/session.ts';
import { type Page, PAGES } from './pages.ts';
import { Header } from './shell/header.tsx';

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

function Content({ page, ...props }: PageProps & { page: Page | undefined }) {
  if (page) return <page.View {...props} />;
  return (
    <Empty>
      There is no such page. <a href="#">Go to the start.</a>
    </Empty>
  );
}

function Console() {
  const session = useSession();
  const hash = useHash();
  const [name, ...path] = partsOf(hash) ?? [];
  const page = name === '' ? PAGES[0] : PAGES.find((page) => page.name === name);
  useEffect(() => {
    document.title = page && page !== PAGES[0] ? `${page.title} · Tablehand` : 'Tablehand';
    scrollTo(0, 0);
  }, [page]);
  return (
    <>
      <Header session={session} page={page} />
      <main class={page && `${page.name}-page`} data-connection={session.connection}>
        <Guard what="This page" scope={`${hash} ${session.rigName}`}>
          <Content key={`${page?.name} ${session.rigName}`} page={page} session={session} path={path} />
        </Guard>
      </main>
      <footer>
        <a href="/openapi.json">REST API</a> · <a href="/asyncapi.json">Bus subjects</a> · <a href="/healthz">Health</a>
      </footer>
    </>
  );
}

render(<Console />, document.body);

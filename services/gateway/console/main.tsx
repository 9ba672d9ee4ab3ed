import { render } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { messageOf } from '../../../contracts/failure.ts';
import { type Page, PAGES } from './pages.ts';
import { Empty, Notice } from './parts.tsx';
import { type PageProps, useSession } from './session.ts';
import { Header } from './shell/header.tsx';

/** `#history/abc` is the page `history`, with the path `['abc']`. */
function useAddress(): string[] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener('hashchange', () => setHash(location.hash)), []);
  return hash.slice(1).split('/');
}

/** A page that throws must not take Stop down with it. */
function Content({ page, ...props }: PageProps & { page: Page | undefined }) {
  const [fault] = useErrorBoundary(reportError) as [unknown, unknown];
  if (fault) return <Notice tone="bad">This page has failed; reload it to go on. {messageOf(fault)}</Notice>;
  if (page) return <page.View {...props} />;
  return (
    <Empty>
      There is no such page. <a href="#">Go to the start.</a>
    </Empty>
  );
}

function Console() {
  const session = useSession();
  const [name, ...path] = useAddress();
  const page = name ? PAGES.find((page) => page.name === name) : PAGES[0];
  useEffect(() => {
    document.title = page && page !== PAGES[0] ? `${page.title} · Tablehand` : 'Tablehand';
    scrollTo(0, 0);
  }, [page]);
  return (
    <>
      <Header session={session} page={page} />
      <main class={page && `${page.name}-page`} data-connection={session.connection}>
        <Content key={`${page?.name} ${session.rigName}`} page={page} session={session} path={path} />
      </main>
      <footer>
        <a href="/openapi.json">REST API</a> · <a href="/asyncapi.json">Bus subjects</a> · <a href="/healthz">Health</a>
      </footer>
    </>
  );
}

render(<Console />, document.body);

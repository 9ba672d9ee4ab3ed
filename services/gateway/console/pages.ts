import { type ComponentType, h } from 'preact';
import type { GameListing, PAGE_NAMES } from '../../../contracts/games/listing.ts';
import { type Access, admits } from '../../../contracts/people/access.ts';
import type { ConsoleFacet } from '../../../lib/console/facet.ts';
import { installKinds } from '../../../lib/console/lab/kinds.ts';
import type { PageProps, Session } from '../../../lib/console/lab/session.ts';
import { AnyGamePage } from './any-game/page.tsx';
import { ConnectPage } from './connect/page.tsx';
import { HistoryPage } from './history/page.tsx';
import { MonitorPage } from './monitor/page.tsx';
import { PeoplePage } from './people/page.tsx';
import { QueuePage } from './queue/page.tsx';
import { SetUpPage } from './set-up/page.tsx';
import { StagesPage } from './stages/page.tsx';
import { StartPage } from './start/page.tsx';
import { TournamentsPage } from './tournaments/page.tsx';

export interface Page {
  /** Its address is `#name`, and its `main` element has the class `name-page`. */
  name: string;
  title: string;
  /** Its part of the navigation. */
  group: 'play' | 'lab';
  /** Who is offered it, if not everybody. */
  access?: Access;
  View: ComponentType<PageProps>;
  /** The navigation has it only while the rig's job is of this game. */
  onlyDuring?: string;
}

const FACETS = import.meta.glob<ConsoleFacet>('../../../games/*/show/console/index.tsx', {
  eager: true,
  import: 'default',
});
const facetOf = (name: string) => FACETS[`../../../games/${name}/show/console/index.tsx`];

const OWN_PAGES: (Page & { name: (typeof PAGE_NAMES)[number] })[] = [
  { name: 'start', title: 'Start', group: 'play', View: StartPage },
  { name: 'queue', title: 'Queue', group: 'lab', View: QueuePage },
  { name: 'tournaments', title: 'Tournaments', group: 'lab', View: TournamentsPage },
  { name: 'history', title: 'History', group: 'lab', View: HistoryPage },
  { name: 'stages', title: 'Vision', group: 'lab', access: 'student', View: StagesPage },
  { name: 'monitor', title: 'Monitor', group: 'lab', access: 'teacher', View: MonitorPage },
  { name: 'connect', title: 'Connect', group: 'lab', access: 'teacher', View: ConnectPage },
  { name: 'set-up', title: 'Set up', group: 'lab', access: 'rig-owner', View: SetUpPage },
  { name: 'people', title: 'People', group: 'lab', access: 'teacher', View: PeoplePage },
];

/** In the order of the navigation. The first is shown when the address names none. */
export const pagesFor = (games: GameListing[]): Page[] => [
  ...OWN_PAGES,
  ...installKinds(games, facetOf).map((kind): Page => {
    const { name, title, Page = AnyGamePage } = kind;
    return {
      name,
      title,
      group: 'play',
      onlyDuring: kind.isForPrograms ? name : undefined,
      View: (props) => h(Page, { ...props, kind }),
    };
  }),
];

/** Until the gateway has said who is looking, only the pages that are for everybody. */
export const isOffered = ({ access }: Page, { user }: Session): boolean =>
  !access || (!!user && admits(access, user.role));

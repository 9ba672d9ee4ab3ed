import type { ComponentType } from 'preact';
import { GomokuPage } from '../../../games/gomoku/show/console/page.tsx';
import { PuzzlePage } from '../../../games/puzzles/show/console/page.tsx';
import { SticksPage } from '../../../games/sticks/show/console/page.tsx';
import type { PageProps } from '../../../lib/console/session.ts';
import { HistoryPage } from './history/page.tsx';
import { MonitorPage } from './monitor/page.tsx';
import { SetUpPage } from './set-up/page.tsx';
import { StagesPage } from './stages/page.tsx';
import { StartPage } from './start/page.tsx';

export interface Page {
  /** Its address is `#name`, and its `main` element has the class `name-page`. */
  name: string;
  title: string;
  /** Its part of the navigation; without one it is reached by links alone. */
  group?: 'play' | 'lab';
  View: ComponentType<PageProps>;
}

/** In the order of the navigation. The first is shown when the address names none. */
export const PAGES: Page[] = [
  { name: 'start', title: 'Start', group: 'play', View: StartPage },
  { name: 'puzzles', title: 'Puzzles', group: 'play', View: PuzzlePage },
  { name: 'gomoku', title: 'Gomoku', group: 'play', View: GomokuPage },
  { name: 'sticks', title: 'Sticks', group: 'play', View: SticksPage },
  { name: 'history', title: 'History', group: 'lab', View: HistoryPage },
  { name: 'stages', title: 'Vision', group: 'lab', View: StagesPage },
  { name: 'monitor', title: 'Monitor', group: 'lab', View: MonitorPage },
  { name: 'set-up', title: 'Set up', group: 'lab', View: SetUpPage },
];

import type { ComponentType } from 'preact';
import { GomokuPage } from './gomoku/page.tsx';
import { HistoryPage } from './history/page.tsx';
import { MonitorPage } from './monitor/page.tsx';
import { PuzzlePage } from './puzzles/page.tsx';
import type { PageProps } from './session.ts';
import { StagesPage } from './stages/page.tsx';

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
  { name: 'puzzles', title: 'Puzzles', group: 'play', View: PuzzlePage },
  { name: 'gomoku', title: 'Gomoku', group: 'play', View: GomokuPage },
  { name: 'history', title: 'History', group: 'lab', View: HistoryPage },
  { name: 'stages', title: 'Vision', group: 'lab', View: StagesPage },
  { name: 'monitor', title: 'Monitor', group: 'lab', View: MonitorPage },
];

// Android's app answers a finger otherwise than the desktop app answers a mouse. These rules turn one into the other.
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { digitMarks } from '../rules/digits.ts';
import { cellAt } from '../rules/grid.ts';
import type { Bitmap } from './desktop.ts';

export const [LEFT_BUTTON, RIGHT_BUTTON] = [1, 3];
/** For the desktop app. Points are pixels of its canvas. */
export type Input = { button: number; at: Point; to?: Point } | { key: string };

export interface TouchRules {
  keys: string[];
  takesDrags?: boolean;
  touch(at: Point, isLong: boolean): Input[];
  press(key: string): Input[];
}

/** What a puzzle's `simulate` exports by default, if its app is not of the plain kind. */
export interface AppTraits {
  touchRules?(size: GridSize, id: string): TouchRules;
  /** For the app's process. */
  environment?: Record<string, string>;
  /** It has a status bar, which does not say that a puzzle is solved. */
  endsWithFlash?: boolean;
  /** For an app that neither says so nor flashes. */
  isSolved?: (canvas: Bitmap, id: string) => boolean;
  /** More of the canvas than this changes only in the flash that ends a game. For an app whose moves are animated. */
  flashShare?: number;
}

export const plain: TouchRules = {
  keys: [],
  touch: (at, isLong) => [{ button: isLong ? RIGHT_BUTTON : LEFT_BUTTON, at }],
  press: () => [],
};

/** For a puzzle that is played by drags. In any other, a slide over the screen counts as a collision. */
export const dragging: AppTraits = { touchRules: () => ({ ...plain, takesDrags: true }) };

/** The desktop app's default cell is this many pixels, with half a cell's margin, in the games that matter here. */
const [MARKED_CELL_PX, DIGIT_CELL_PX] = [32, 48];
const inGrid = ([x, y]: Point, cellPx: number): Point => [x / cellPx - 0.5, y / cellPx - 0.5];

export const cellUnder = ([x, y]: Point) => [x, y].map(Math.floor).join();
/** The points nearest to an edge form a diamond. */
export const edgeUnder = ([x, y]: Point) => cellUnder([x + y, x - y]);

/** A tap goes round nothing, piece and note, and a long press backwards. On the desktop each has a button that toggles it. */
export function cycling(placeUnder: (point: Point) => string, cellPx = MARKED_CELL_PX): TouchRules {
  const BUTTONS = [undefined, LEFT_BUTTON, RIGHT_BUTTON];
  const marks = new Map<string, number>();
  return {
    ...plain,
    touch(at, isLong) {
      const place = placeUnder(inGrid(at, cellPx));
      const from = marks.get(place) ?? 0;
      const to = (from + (isLong ? 2 : 1)) % 3;
      marks.set(place, to);
      return [BUTTONS[from], BUTTONS[to]].flatMap((button) => (button ? [{ button, at }] : []));
    },
  };
}

/** A cell stays selected after a key. Touching it again, or a long press, switches pencil marks, for other cells too. */
export const selecting = (size: GridSize, marginPx = DIGIT_CELL_PX / 2, keys?: string[]): TouchRules =>
  selectingIn(size, ([x, y]) => [(x - marginPx) / DIGIT_CELL_PX, (y - marginPx) / DIGIT_CELL_PX], keys);

/** The same for any layout. `inCells` gives the grid units of a pixel. */
export function selectingIn(
  size: GridSize,
  inCells: (px: Point) => Point,
  keys = digitMarks(size.width).slice(1),
): TouchRules {
  let selected: { cell: number; at: Point } | undefined;
  let isPencil = false;
  return {
    keys,
    touch(at, isLong) {
      const cell = cellAt(size, inCells(at));
      if (cell === undefined) return [];
      if (isLong || cell === selected?.cell) isPencil = !isPencil;
      selected = { cell, at };
      return [{ button: isPencil ? RIGHT_BUTTON : LEFT_BUTTON, at }];
    },
    press: (key) => (!selected ? [] : isPencil ? [{ key }] : [{ key }, { button: LEFT_BUTTON, at: selected.at }]),
  };
}

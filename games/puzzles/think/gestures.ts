// From what a player has left on the screen to the solution, by Android's touch rules.
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import type { Gesture } from '../../../contracts/rig/gesture.ts';
import { digitMarks } from '../rules/digits.ts';
import { type Edge, LINE, parseEdgeMarks, printEdgeMarks } from '../rules/edges.ts';
import { centreOf, EMPTY, parseMarks, toRows } from '../rules/grid.ts';
import { printSteps } from '../rules/parts/steps.ts';
import type { Decision, Puzzle } from '../schemas/scene.ts';

type Marks = Puzzle['marks'];

export const tap = ([x, y]: Point): Gesture => ({ type: 'tap', x, y });
export const longPress = ([x, y]: Point): Gesture => ({ type: 'long-press', x, y });
export const drag = (path: Point[]): Gesture => ({ type: 'drag', path });

/** For a puzzle of moves, each of which is a tap on a cell. */
export const tapInTurn = (size: GridSize, cells: number[]): Decision => ({
  solution: printSteps(size, cells),
  gestures: cells.map((cell) => tap(centreOf(size, cell))),
  anyOrder: false,
});

/** For games in which every cell gets a mark, and taps take it round the `cycle` in every port. */
export function tapRound(size: GridSize, wanted: string[], cycle: readonly string[], marks: Marks): Decision {
  const gestures = parseMarks(marks, size, cycle).flatMap((mark, cell) => {
    const taps = (cycle.indexOf(wanted[cell]!) - cycle.indexOf(mark) + cycle.length) % cycle.length;
    return Array.from({ length: taps }, () => tap(centreOf(size, cell)));
  });
  return { solution: toRows(wanted, size.width), gestures, anyOrder: true };
}

/** A tap goes from nothing to a piece to a note that there is none, and a long press the other way. Notes may stay. */
export function toggle(at: Point, mark: string, piece: string, isWanted: boolean): Gesture[] {
  if ((mark === piece) === isWanted) return [];
  return [isWanted && mark !== EMPTY ? longPress(at) : tap(at)];
}

/** For games in which a cell has a piece or none: a bulb, a tent, a black square. */
export function placePieces(size: GridSize, wanted: boolean[], cycle: readonly string[], marks: Marks): Decision {
  const piece = cycle[1]!;
  const entered = parseMarks(marks, size, cycle);
  const cells = wanted.map((isWanted) => (isWanted ? piece : EMPTY));
  const gestures = wanted.flatMap((isWanted, cell) => toggle(centreOf(size, cell), entered[cell]!, piece, isWanted));
  return { solution: toRows(cells, size.width), gestures, anyOrder: true };
}

export const printLines = (size: GridSize, edges: Edge[], wanted: boolean[]): string[] =>
  printEdgeMarks(
    wanted.map((isWanted) => (isWanted ? LINE : EMPTY)),
    size,
    edges,
  );

/** Where touches `toggle`, a tap sets or clears a line and a long press a note, so a note is cleared before a line is set. */
export function drawLines(
  size: GridSize,
  edges: Edge[],
  wanted: boolean[],
  marks: Marks,
  touches: 'cycle' | 'toggle' = 'cycle',
): Decision {
  const entered = parseEdgeMarks(marks, size, edges);
  const gestures = edges.flatMap(({ middle }, at) => {
    const first = toggle(middle, entered[at]!, LINE, wanted[at]!);
    return touches === 'toggle' && first[0]?.type === 'long-press' ? [...first, tap(middle)] : first;
  });
  return { solution: printLines(size, edges, wanted), gestures, anyOrder: true };
}

/** A key replaces whatever is in the cell. */
export function enterDigits(
  size: GridSize,
  wanted: string[],
  marks: Marks,
  clues: unknown[] = [],
  keys = digitMarks(size.width).slice(1),
): Decision {
  const entered = parseMarks(marks, size, [EMPTY, ...keys]);
  const gestures = wanted.flatMap((key, cell): Gesture[] =>
    clues[cell] || entered[cell] === key ? [] : [tap(centreOf(size, cell)), { type: 'key', key }],
  );
  return { solution: toRows(wanted, size.width), gestures, anyOrder: true };
}

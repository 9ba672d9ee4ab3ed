import { capitalised } from '../../../../contracts/jobs/narration.ts';
import type { Point } from '../../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import type { Gesture } from '../../../../contracts/rig/gesture.ts';
import { range } from '../../../../lib/geometry/statistics.ts';
import { placeName, requestFor, type Spot } from '../../play/tap-plan.ts';
import { LINE } from '../../rules/edges.ts';
import { BLACK, WHITE } from '../../rules/parts/shades.ts';
import type { Step } from './next-step.ts';

const IN_CELLS: Record<string, string> = { [BLACK]: 'black', [WHITE]: 'white', B: 'black', W: 'white' };
const ON_EDGES: Record<string, string> = { [LINE]: 'a line' };

export const REASONS: Record<Step['effort'], string> = {
  direct: 'That follows from the rules, one step at a time.',
  trial: 'Trying otherwise leads to a contradiction.',
  search: 'Nothing follows simply here; only a long search shows that.',
};

export const mistakeAt = (at: Point): string => `The mark at ${placeName(at)} is wrong.`;

export function mustBe(at: Point, letter: string, names?: Record<string, string>): string {
  const usual = at.some(Number.isInteger) ? ON_EDGES : IN_CELLS;
  return `${capitalised(placeName(at))} must be ${names?.[letter] ?? usual[letter] ?? letter}.`;
}

/** What is done on one spot, for a program and for a person. */
export function doing(spot: Spot, size: GridSize): { at: Point; gestures: Gesture[]; message: string } {
  const { inGrid: at, taps, isLong, key, to } = spot;
  const [x, y] = at;
  const gestures = range(taps).map((tap): Gesture =>
    to ? { type: 'drag', path: [at, to] } : { type: isLong && tap === 0 ? 'long-press' : 'tap', x, y },
  );
  if (key) gestures.push({ type: 'key', key });
  return { at, gestures, message: `${capitalised(requestFor(spot, size))}.` };
}

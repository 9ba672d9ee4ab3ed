// A job knows what the screen showed one move ago, and few positions follow from that. A glint then stops nothing.
import type { Choice } from '../../../lib/imaging/grid/choice.ts';
import { SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import type { Hints } from '../schemas/scene.ts';
import { certain, oddsOf } from './choices.ts';
import { isUnreadable } from './doubts.ts';
import type { PuzzleReader } from './puzzle-reader.ts';

/** Costs: what one place may say against a position, and how far that position must lead all others. */
const [MOST_AGAINST, CLEAR_LEAD] = [6, 7];
const MOST_HIDDEN_SHARE = 0.1;

/** The clues of the one position, the same as `before` or a move on, that the picture shows. Undefined if there is none. */
export function foreseenIn(clues: Choice[], reader: PuzzleReader, before: Hints['before']) {
  if (!before || !reader.after || clues.filter(isUnreadable).length > MOST_HIDDEN_SHARE * clues.length)
    return undefined;
  const positions = new Map([before, ...reader.after(before)].map((position) => [position.id, position]));
  const [best, next] = [...positions.values()]
    .map(({ id, marks }) => ({ marks, values: reader.fromId(id) }))
    .filter(({ values }) => values.length === clues.length)
    .map((position) => {
      const costs = clues.map(
        (clue, at) => -Math.log(oddsOf(clue, position.values[at]!) + oddsOf(clue, SOMETHING_ELSE)),
      );
      return { ...position, costs, cost: costs.reduce((sum, cost) => sum + cost, 0) };
    })
    .sort((a, b) => a.cost - b.cost);
  if (!best || Math.max(...best.costs) > MOST_AGAINST || (next && next.cost < best.cost + CLEAR_LEAD)) return undefined;
  return { clues: clues.map(({ place }, at) => certain(place, best.values[at]!)), marks: best.marks };
}

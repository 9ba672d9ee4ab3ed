// What keeps a board from showing a position. Pure.
import { type Board, COLOURS, contentAt } from '../../rules/board.ts';
import type { Seen } from '../../rules/formats/reading.ts';
import type { Content } from '../../schemas/messages.ts';
import { listed, type Objection } from '../judge.ts';

export type Difference = Seen & { wanted: Content };

export const differencesFrom = (target: Board, seen: Seen[]): Difference[] =>
  seen
    .map((each) => ({ ...each, wanted: contentAt(target, each.point) as Content }))
    .filter((each) => each.content !== each.wanted);

export function askingFor(differences: Difference[]): Objection {
  const surplus = differences.filter(({ content }) => content !== 'empty');
  const additions = COLOURS.map((colour) => {
    const points = differences.filter(({ wanted }) => wanted === colour);
    return points.length > 0 && `Put ${colour} on ${listed(points)}.`;
  });
  return {
    instruction: [surplus.length > 0 && `Take away what lies on ${listed(surplus)}.`, ...additions]
      .filter(Boolean)
      .join(' '),
    fixes: differences.map(({ name, wanted }) => ({ point: name, content: wanted })),
  };
}

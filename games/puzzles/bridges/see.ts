import { CLUE, mean, range } from '../kit/index.ts';
import { costOf, defineReader, likeliest, numbersFrom, stroke, toNumber, weighed } from '../kit/see.ts';
import type { Choice, Sight } from '../kit/see.ts';
import { byTheirGround } from '../see/colours/ground.ts';
import { edgesAlong, LOCKED, markOn, parseId, printId, spansOf } from './rules.ts';
import signs, { layerOf } from './signs.ts';

/** A cost, just enough for the plainer of two sets of rules to win when the puzzle keeps both. */
const RARER = 3.1;

/** A span is read from all of its water at once. */
function marksIn(sight: Sight): Choice[] {
  const islands = sight.classes('island').map((island) => likeliest(island) === CLUE);
  const spans = spansOf({ width: sight.width, height: sight.height, islands }).filter(({ water }) => water.length > 0);
  const bridges = spans.flatMap((span) => {
    const seen = span.water.map((cell) => sight.classes(layerOf(span))[cell]!);
    const weights = seen[0]!.options.map(
      ({ value }) => [value, Math.exp(-mean(seen.map((one) => costOf(one, value))))] as const,
    );
    return edgesAlong(sight, span).map((edge) => weighed(edge, weights));
  });
  return [
    ...bridges,
    ...byTheirGround(sight.grid, sight.classes('lock'), LOCKED, 0.7).filter((_, cell) => islands[cell]),
  ];
}

export default defineReader(signs, {
  clues: { island: (sight) => sight.clues('island', numbersFrom(1, 16)) },
  toId({ island }, size, preset = '') {
    const islands = island.map(toNumber);
    if (spansOf({ ...size, islands }).some(({ water }) => water.length === 0)) return undefined;
    const most = Number(/m([1-4])/.exec(preset)?.[1] ?? 2);
    return printId({ ...size, islands, most, allowsLoops: !/l/i.test(preset) });
  },
  unseen(id) {
    const others = [
      { most: 1, cost: RARER },
      { most: 3, cost: RARER },
      { most: 4, cost: 2 * RARER },
      { allowsLoops: false, cost: 2 * RARER },
    ];
    return others.map(({ cost, ...rules }) => ({ id: printId({ ...parseId(id), ...rules }), cost }));
  },
  assumes: () =>
    'No picture shows how many bridges may join two islands. That is taken to be 2, unless the numbers need other rules; to say so yourself, give a preset such as 7x7m3.',
  marks: { on: 'edges', read: marksIn },
  drawAnswers(solution, id) {
    const puzzle = parseId(id);
    return spansOf(puzzle).flatMap((span) => {
      const [[x, y], [dx, dy]] = [edgesAlong(puzzle, span)[0]!, span.step];
      const count = Number(markOn(puzzle, span, solution)) || 0;
      const svg = stroke([dx * span.water.length, dy * span.water.length], 0.1);
      return range(count, (1 - count) / 2).map((lane) => ({ at: [x + 0.22 * lane * dy, y + 0.22 * lane * dx], svg }));
    });
  },
});

import { z } from 'zod';
import type { Labels } from '../../lib/cases/labels.ts';
import { range } from '../../lib/geometry/statistics.ts';
import { parseGame } from './rules/formats/formats.ts';
import { pointsOf } from './rules/formats/reading.ts';
import { withSize } from './rules/game.ts';
import { rowsOf } from './rules/position.ts';
import type { BoardScene } from './schemas/scene.ts';

const BoardLabel = z.object({
  game: z.literal('gomoku'),
  rows: z
    .array(z.string().regex(/^[XO.?]+$/, 'Expected X for black, O for white, . for empty and ? for unknown'))
    .min(1)
    .refine((rows) => rows.every(({ length }) => length === rows.length), 'Expected a square board'),
});

const turned = (rows: string[]) => rows.map((_, at) => rows.map((marks) => marks.at(-1 - at)).join(''));

export default {
  schema: BoardLabel,
  // A board has no top, so any side may come first.
  judge({ rows }, scene) {
    if (rows.length !== scene.size) return 'wrong';
    const [read, points] = [scene.rows.join(''), pointsOf(scene)];
    const misread = range(4).map((quarters) => {
      const truth = range(quarters).reduce(turned, rows).join('');
      return points.filter((_, at) => truth[at] !== '?' && truth[at] !== read[at]);
    });
    if (misread.some(({ length }) => length === 0)) return 'right';
    return misread.some((some) => some.every(({ name }) => scene.hidden?.includes(name))) ? 'refused' : 'wrong';
  },
  parse: (text, { size }) => ({
    game: 'gomoku',
    rows: rowsOf(parseGame(text, size ? withSize({}, size.width, size.height) : {})),
  }),
} satisfies Labels<z.infer<typeof BoardLabel>, BoardScene>;

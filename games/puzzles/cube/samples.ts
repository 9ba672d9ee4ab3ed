import { minus } from '../../../lib/geometry/vectors.ts';
import type { Samples } from '../bench/sample-parts.ts';
import { parsePosition, printPosition, rollsOf } from './position.ts';
import { parseId } from './rules.ts';

export default {
  ids: ['c4x4:8B03,12', 't1x2:0498,3', 'o2x2:85A00B,17', 'i3x3:92906E496880A4,14', 'c5x3:8D06,11', 'o4x0:9936,8'],
  hardest: ['i3x3'],
  pictured: [],
  hasNoTop: true,
  night: { 1: 'ffffff' },
  played(id, { share }, random) {
    const puzzle = parseId(id);
    const [position, { exits, play }] = [parsePosition(puzzle), rollsOf(puzzle)];
    const moves = Array.from({ length: 2 * share * puzzle.cells.length }, () => {
      const from = position[0]!;
      play(position, exits[from]![Math.floor(random.next() * exits[from]!.length)]!);
      const [across, down] = minus(puzzle.centres[position[0]!]!, puzzle.centres[from]!);
      return Math.abs(across) > 0.1 ? (across < 0 ? 'L' : 'R') : down < 0 ? 'U' : 'D';
    });
    return { moves, ...printPosition(puzzle, position) };
  },
} satisfies Samples;

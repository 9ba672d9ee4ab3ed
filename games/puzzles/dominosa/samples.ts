import { shuffled } from '../../../lib/geometry/random.ts';
import type { Samples } from '../bench/sample-parts.ts';
import { type EdgeMark, EMPTY, innerEdgesOf, LINE, NO_LINE, parseEdgeMarks, printEdgeMarks } from '../kit/index.ts';
import { parseId } from './rules.ts';
import think from './think.ts';

export default {
  ids: [
    '6:65441301522051560230340064531421325466016330464123622155',
    '3:31233020110223301210',
    '10:905519944[10]887700562338825769966132628[10]27862479[10]05540465531375569[10]8312[10]271[10]397637081901188[10]994414[10]157962[10]3[10][10]32[10]8006068402142344573701',
  ],
  hardest: ['9db', '6de'],
  pictured: ['4db', '6db'],
  night: { 1: 'ffffff', 2: 'ffffff', 4: '000000' },
  // Dominoes cannot overlap, and no note can touch one.
  played(id, { share, mistakeRate = 0, noteRate = 0 }, random) {
    const size = parseId(id);
    const edges = innerEdgesOf(size);
    const wanted = parseEdgeMarks(think.solve({ game: 'dominosa', id }, () => {}).solution, size, edges);
    const [marks, covered] = [edges.map((): EdgeMark => EMPTY), new Set<number>()];
    const isFree = (at: number) => !edges[at]!.cells.some((cell) => covered.has(cell));
    for (const at of shuffled([...edges.keys()], random)) {
      if (!isFree(at) || random.next() >= share * (wanted[at] === LINE ? 1 : mistakeRate)) continue;
      marks[at] = LINE;
      for (const cell of edges[at]!.cells) covered.add(cell);
    }
    for (const at of edges.keys())
      if (isFree(at) && wanted[at] !== LINE && random.next() < share * noteRate) marks[at] = NO_LINE;
    const moves = edges.flatMap(({ cells }, at) =>
      marks[at] === EMPTY ? [] : (marks[at] === LINE ? 'D' : 'E') + cells.join(),
    );
    return { moves, marks: printEdgeMarks(marks, size, edges) };
  },
  look: {
    presets: ['3dt', '4dt', '4db', '5db', '5dt', '6db', '6dt', '6db', '7db', '8db', '9db', '9dt', '10dt', '12dt'],
    colours: ({ paper, ink, paint, shade, isDark, white }) => [
      paper,
      ink,
      ink,
      paint([128, 0, 0]),
      isDark ? paper : white,
      shade(0.35),
    ],
    originPx: (tile) => Math.floor((3 * tile) / 4),
  },
} satisfies Samples;

import type { Rgb } from '../../../lib/specimens/dice.ts';
import type { Samples } from '../bench/sample-parts.ts';
import { EMPTY, type Puzzle, regionOfEach, toRows } from '../kit/index.ts';
import { outlineOf } from './outline.ts';
import { COLOURS, parseId } from './rules.ts';
import think from './think.ts';

const rgb = (colours: string) => colours.split(' ').map((hex) => [...Buffer.from(hex, 'hex')] as Rgb);
const [MUTED, ANDROID] = [rgb('b28066 ccb266 809966 8c7359'), rgb('a02822 4ab24a 52b0c9 b5b219')];

/** A picture fits many game IDs, which differ only in the cells that the app cuts. */
function tookMarksForClues(read: Puzzle, truth: Puzzle): boolean {
  const [one, other] = [read, truth].map((puzzle) => think.solve(puzzle, () => {}).solution.join(''));
  return outlineOf(truth.id).every(({ top, bottom }, cell) => top !== bottom || one![cell] === other![cell]);
}

export default {
  ids: [
    '20x15n30:hanacaadjacifabbdacbbbcabaiaadeadbcbcaedbcgabaibadcgabbafagadabbcacdcabadaaaaadfcbadaacacbecaahdbccabbaabcbabababblacgddiaaaecbbacbbabaaaadbcabalaeaecaaecbbababdadcgcdeacbbgaeaaagahbedcafacciabaaad,a11d2a32a0d2e0b0123',
    '9x12n14:abeadaabaadadbcieclabaccaecaqadaabecdacbgcbabahgpabdeabcad,a22a0a3a2a1b3',
  ],
  hardest: ['30x25n75dh', '20x15n30du'],
  pictured: ['20x15n30dn'],
  tookMarksForClues,
  night: { 1: '888888' },
  played(id, { share, mistakeRate = 0, pencilRate = 0 }, random) {
    const { regions, clues, width } = parseId(id);
    const solution = think.solve({ game: 'map', id }, () => {}).solution.join('');
    const moves: string[] = [];
    const colours = regions.map(([first], region) => {
      if (clues[region] || share === 0) return EMPTY;
      if (random.next() > share) {
        if (random.next() < pencilRate / 2)
          moves.push(...COLOURS.flatMap((colour) => (random.next() < 0.5 ? `p${colour}:${region}` : [])));
        return EMPTY;
      }
      const colour = random.next() < mistakeRate ? COLOURS[Math.floor(4 * random.next())]! : solution[first!]!;
      moves.push(`${colour}:${region}`);
      return colour;
    });
    return {
      moves,
      marks: toRows(
        regionOfEach(regions).map((region) => colours[region]!),
        width,
      ),
    };
  },
  look: {
    presets: [
      '20x15n30de',
      '20x15n30dn',
      '20x15n30dn',
      '15x20n30dn',
      '12x10n14de',
      '16x16n25de',
      '30x25n75de',
      '25x30n75de',
    ],
    // The four colours are never varied, since two of the muted ones are nearly alike. Android's paper is the darker.
    colours: ({ paper, line }) => [paper, line, ...(paper[1] < 210 ? ANDROID : MUTED)],
    originPx: (tile) => tile + 0.5,
  },
} satisfies Samples;

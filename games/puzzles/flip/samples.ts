import { type Samples, savedPlace } from '../bench/sample-parts.ts';
import { afterTap, parseId, printId } from './rules.ts';
import { tapsToLight } from './think.ts';

export default {
  ids: [
    '5x5:c6000072000018c000073000018c0004310003084000630000198000042300018c000007100001c4000231000108c000431000118c00046100030c200046300018c000087000011c0000a70000318,3db2a20',
    '4x3:c80e407203108c84e427213108c04e027013,c08',
  ],
  hardest: ['5x5r'],
  pictured: ['3x3c', '5x5c', '5x5r'],
  played(id, { share }, random) {
    const puzzle = parseId(id);
    const taps = tapsToLight(puzzle).filter(() => random.next() < share);
    const moves = taps.map((cell) => `M${savedPlace(puzzle, cell)}`);
    return { moves, id: printId(taps.reduce(afterTap, puzzle)) };
  },
  look: {
    presets: ['3x3c', '4x4c', '5x5c', '5x5c', '3x3r', '4x4r', '5x5r', '5x5r', '4x3r', '4x6c', '7x5r', '8x8c'],
    colours({ paper, tones: [dark, middle, light], white, isDark }) {
      return [paper, dark, isDark ? light : white, middle, middle];
    },
    tellsBlackFromWhite: true,
  },
} satisfies Samples;

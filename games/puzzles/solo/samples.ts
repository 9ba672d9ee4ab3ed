import { digits, type Samples, unclued } from '../bench/sample-parts.ts';
import { parseId } from './rules.ts';

const plain = {
  ids: [
    '3x3:b5a9a6a8c7e3b6b4_9a8a4d3_9d4d1_3d5a6a8_3b4b1e9c4a7a3a9b',
    '2x3:a5d4_6a5g4_2g5a3_6d2a',
    '3x3x:c5d6d4c2c6a3a1f1_6d8_9a5_3d2_3f3a7a9c9c3d8d4c',
    '6j:3_1a6b6f2h1f1b2a6_4,adaa__b_a_a_cadbdd____baab',
    '2x3k:zj,_aa__aa_aa__aa___b_ba__aa___a____a___b_a_,3_9a8a9a7_7c9a8a7b13_7_7a7c8_11a6e',
    '3x4:b10d3b12_11c5_11c2b10b11a6a10b7_5b7b8_12a11_10a4b6_5a4c7_11_1b11d5b12a8_7a1b6d3b9_4_6c10a8_11b10a3_5a4_8b6b4_9b7a5a3b2b11c12_8c3_12b9d4b',
  ],
  hardest: ['3x3du', '4x4db'],
  pictured: ['3x3db', '2x3db', '3x3xdb', '3x3', '3x4db'],
  night: { 1: '666666', 2: 'bbbbbb', 3: 'ffffff', 4: '00ff00', 8: 'cccc00' },
  play: { isFree: unclued((id) => parseId(id).clues, null), ...digits },
  look: {
    networks: 'basic',
    presets: [
      '2x2',
      '2x3',
      '2x3db',
      '3x2',
      '3x3',
      '3x3db',
      '3x3db',
      '3x3a',
      '3x3xdb',
      '3x3x',
      '2x3x',
      '2x4',
      '3x4',
      '4x3',
      '3x4x',
      '4x4',
      '4x4',
    ],
    colours: ({ paper, shade, line, ink, entry, error, note }) => [
      paper,
      shade(0.12),
      line,
      ink,
      entry,
      shade(0.22),
      error,
      note,
    ],
    hasKeypad: true,
  },
} satisfies Samples;

/** Jigsaw and Killer. */
const odd = {
  ...plain,
  ids: [
    '6jxk:zj,a_cabbcaafb_caba_a__a_abb,aa___a_________a_a_baaaa_b___a__a_ba_aa__,9a5a4_10_9_9_10e7a10_7_5f7a15_7a5c7a',
    '6j:3_1a6b6f2h1f1b2a6_4,adaa__b_a_a_cadbdd____baab',
  ],
  pictured: [],
  look: {
    presets: [
      '3x3ka',
      '3x3ka',
      '3x3ka',
      '3x3ka',
      '3x3k',
      '3x3xka',
      '2x3ka',
      '2x2ka',
      '2x4ka',
      '6jk',
      '7jxk',
      '5j',
      '6jdb',
      '7j',
      '8jx',
      '9j',
      '9jdb',
      '9jdb',
      '9jx',
      '10j',
    ],
    colours: (theme) => [
      ...plain.look.colours(theme),
      theme.isDark ? theme.paint([204, 204, 0]) : theme.paint([115, 115, 23]),
    ],
    hasKeypad: true,
    hasSmallPrint: true,
  },
} satisfies Samples;

export default { ...plain, variants: { odd } } satisfies Samples;

import { digits, type Samples } from '../bench/sample-parts.ts';
import { boxAt, centreOf } from '../kit/index.ts';
import { parseId } from './rules.ts';

export default {
  ids: [
    '6:_c__b__a3_5aa_da_a_a_3a_a_4aa_a_,a14m24d3s1m20a11s3d2s4a12s1a9m6m60',
    '5:a_a_7a__b__a__a_aa_abb,m12m10m15m6m4m20m3m8m5m6m40',
  ],
  hardest: ['9dn', '6du'],
  pictured: ['4de', '6dn', '5dem', '6de', '9de'],
  quickest: '4de',
  tapsTurn: 3,
  night: { 1: 'ffffff', 2: '00bb00' },
  play: { isFree: () => () => true, ...digits },
  look: {
    networks: 'basic',
    asSaved: (id, preset) => (preset.endsWith('m') ? id.replace(':', 'm:') : id),
    presets: [
      '3de',
      '4de',
      '4dn',
      '5de',
      '5dem',
      '6de',
      '6dn',
      '6dem',
      '7de',
      '7dn',
      '8de',
      '9de',
      '9de',
      '9dn',
      '8dem',
    ],
    colours: ({ paper, shade, ink, entry, error, note }) => [paper, ink, entry, shade(0.22), error, note],
    raised: {
      by: 0.08,
      boxes(id) {
        const keen = parseId(id);
        return keen.cages.map(({ cells }) =>
          boxAt(centreOf(keen, cells[0]!), { left: -0.5, top: -0.5, right: 0.5, bottom: -0.185 }),
        );
      },
    },
    hasKeypad: true,
    hasSmallPrint: true,
  },
} satisfies Samples;

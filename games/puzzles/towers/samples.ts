import { allRound, digits, type Samples, unclued } from '../bench/sample-parts.ts';
import { outlooksOf, parseId } from './rules.ts';

export default {
  ids: ['6:3///3//3///3/2/4////3/3/2//3/4////3,a3zh', '4:3/3/1/2/1/2/2/3/2/3/2/1/2/1/2/3'],
  hardest: ['6du'],
  pictured: ['4de', '5de', '6dh'],
  night: { 1: 'ffffff', 2: '00ff00', 5: '8888ff' },
  play: {
    isFree: unclued((id) => parseId(id).clues, null),
    ...digits,
    dimming(id) {
      const towers = parseId(id);
      return outlooksOf(towers).flatMap(({ place }, at) =>
        towers.counts[at] ? `D${place.map(Math.floor).join()}` : [],
      );
    },
  },
  look: {
    presets: ['3de', '4de', '4dh', '5de', '5dh', '5dh', '6de', '6de', '6dh', '6dh', '7de', '8de', '9de'],
    colours: ({ paper, ink, entry, shade, error, note }) => [paper, ink, entry, shade(0.22), error, note, shade(0.35)],
    originPx: (tile) => [Math.floor((9 * tile) / 8) + 0.5, Math.floor((9 * tile) / 8) - 0.5],
    margins: allRound(),
    hasKeypad: true,
  },
} satisfies Samples;

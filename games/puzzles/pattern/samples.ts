import { mixed } from '../../../lib/specimens/colours.ts';
import type { Samples } from '../bench/sample-parts.ts';
import { BLACK, WHITE } from '../kit/index.ts';
import { parseId } from './rules.ts';

/** In cells: the room that the app keeps for the runs of lines this long. */
const roomForRuns = (length: number) => Math.floor(length / 5) + 2;

export default {
  ids: [
    '10x10:2.1.3/4.3/5.1/3.1.2/1.1.1.2/1.4/4/3.1.1/1.1/1.1.2/5.1.1/4.1/3.3/3/4/1/6/2.2/8/2.4',
    '15x10:2.2/3/2.4/5/4/3/1.3/3.4/7/6/5/6.3/4.2/1.3/1.1/1.1.3/1.1.2/2.4/2.3/3.1.2/4.4/5.4/11/11/10',
  ],
  hardest: ['30x30'],
  pictured: ['10x10', '15x15'],
  hasLooseClues: true,
  night: { 3: 'ffffff' },
  play: {
    isFree: () => () => true,
    marks: () => BLACK + WHITE,
    move: (mark, x, y) => `${mark === BLACK ? 'F' : 'E'}${x},${y},1,1`,
  },
  look: {
    presets: ['5x5', '8x6', '10x10', '10x10', '10x15', '15x10', '15x15', '15x15', '20x20', '25x25', '30x30'],
    colours({ paper, ink, error, tones: [dark, middle] }) {
      return [paper, [255, 255, 255], mixed([0, 0, 0], dark, 0.3), ink, middle, mixed(dark, middle, 0.4), error, error];
    },
    originPx(tile, id) {
      const { width, height } = parseId(id);
      const border = Math.floor((3 * tile) / 4) + Math.floor(tile / 2) + 0.5;
      return [border + tile * roomForRuns(width), border + tile * roomForRuns(height)];
    },
    margins: ({ width, height }) => ({
      left: roomForRuns(width) + 0.5,
      top: roomForRuns(height) + 0.5,
      right: 0,
      bottom: 0,
    }),
    tellsBlackFromWhite: true,
  },
} satisfies Samples;

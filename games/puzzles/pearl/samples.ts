import { onEdges, type Samples } from '../bench/sample-parts.ts';
import { innerEdgesOf, LINE, NO_LINE } from '../kit/index.ts';

export default {
  ids: ['8x8:cWWcWbBdWfWgWBaBbWcBcWfBjB', '7x6:BaBaBkBaBcWaWaBWcWbWaWe'],
  hardest: ['10x10dt'],
  pictured: ['6x6de', '8x8de', '10x10de'],
  // It is played by drags, which must begin to slide before they count as a long press.
  tapsTurn: 2,
  hasNoTop: true,
  night: { 3: '666666' },
  play: {
    isFree: onEdges(innerEdgesOf),
    marks: () => LINE + NO_LINE,
    move(mark, x, y) {
      const [letter, column, row] = [mark === LINE ? 'F' : 'M', Math.floor(x / 2), Math.floor(y / 2)];
      return x % 2 === 0
        ? `${letter}1,${column - 1},${row};${letter}4,${column},${row}`
        : `${letter}8,${column},${row - 1};${letter}2,${column},${row}`;
    },
  },
  look: {
    networks: 'basic',
    presets: ['6x6de', '6x6dt', '7x6de', '8x8de', '8x8de', '6x9de', '10x10de', '12x8de', '8x12de'],
    colours: ({ paper, white, shade, black, error, faint }) => [paper, white, shade(0.2), black, white, error, faint],
    ruling: 6,
    mayBeFramed: true,
    nodesForm: { environment: { PEARL_GUI_LOOPY: 'y' }, originPx: (tile) => Math.floor(tile / 8) + tile / 2 },
    tellsBlackFromWhite: true,
  },
} satisfies Samples;

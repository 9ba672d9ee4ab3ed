import { CELLS, defineSigns, EMPTY, type GridSize, type Point, range } from '../kit/index.ts';
import { BLACK, COLOURS, DUE, LIT, paletteY, parseId, rowsOf, WHITE } from './rules.ts';

const hintsIn = (count: (pegs: number) => number) => ({
  places: ({ width, height }: GridSize) =>
    range(height).flatMap((y) => range(count(width / 2)).map((at): Point => [width + at / 2, y + 0.5])),
  classes: [EMPTY, BLACK, WHITE, LIT],
});

const PALETTE = ({ height }: GridSize) => range(2 * height + 1, 1).map((half): Point => [-1, half / 2]);

export default defineSigns(parseId, {
  layers: {
    peg: { places: CELLS, classes: [EMPTY, ...COLOURS] },
    palette: { places: PALETTE, classes: [EMPTY, ...COLOURS] },
    due: { places: ({ height }) => range(height).map((y): Point => [0, y + 0.5]), classes: [EMPTY, DUE] },
    upper: hintsIn(Math.ceil),
    lower: hintsIn(Math.floor),
  },
  shown(game, marks) {
    const rows = rowsOf(game, marks);
    const [colours, half] = [range(game.colours), Math.ceil(game.width / 2)];
    return {
      peg: rows.flatMap(({ pegs }) => [...pegs]),
      palette: PALETTE(game).map(([, y]) => COLOURS[colours.findIndex((one) => paletteY(game, one) === y)] ?? EMPTY),
      due: rows.map(({ isDue }) => (isDue ? DUE : EMPTY)),
      upper: rows.flatMap(({ hints }) => [...hints.slice(0, half)]),
      lower: rows.flatMap(({ hints }) => [...hints.slice(half)]),
    };
  },
});

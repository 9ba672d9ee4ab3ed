import { cellsOf, EMPTY } from '../rules/grid.ts';
import * as signs from '../rules/signs.ts';
import { type Cage, type Operator, parseId } from './rules.ts';

const { CELLS, CLUE, ENTRY, INNER_EDGES, NOTES, WALL } = signs;

export const SIGNS: Record<Operator, string> = { '+': '+', '-': '-', '*': '×', '/': '÷' };

export default signs.defineSigns({
  layers: {
    corner: { places: CELLS, classes: [EMPTY, CLUE], box: { left: -0.5, top: -0.52, right: 0.48, bottom: -0.1 } },
    edge: { places: INNER_EDGES, classes: [EMPTY, WALL] },
    cell: {
      places: CELLS,
      classes: [EMPTY, NOTES, ENTRY],
      marks: [NOTES, ENTRY],
      box: { left: -0.32, top: -0.26, right: 0.32, bottom: 0.4 },
    },
  },
  shown(id, marks) {
    const { cages, ...size } = parseId(id);
    // The variant that only multiplies prints no signs.
    const textOf = ({ cells, operator, target }: Cage) =>
      target + (cells.length > 1 && !id.includes('m:') ? SIGNS[operator] : '');
    const clues = new Map(cages.map((cage): [number, signs.Sign] => [cage.cells[0]!, [CLUE, textOf(cage)]]));
    return {
      corner: cellsOf(size).map((cell) => clues.get(cell) ?? EMPTY),
      edge: signs.wallsBetween(
        cages.map(({ cells }) => cells),
        size,
      ),
      cell: cellsOf(size).map((cell) => signs.entryOf(signs.markAt(marks, cell))),
    };
  },
});

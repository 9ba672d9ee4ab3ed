import { cellsOf, defineSigns, EMPTY, entryOf, markAt, type Sign, wallsBetween } from '../kit/index.ts';
import { CELLS, CLUE, cluesIn, ENTRY, INNER_EDGES, NOTES, WALL } from '../rules/signs.ts';
import { type Cage, type Operator, parseId } from './rules.ts';

export const SIGNS: Record<Operator, string> = { '+': '+', '-': '-', '*': '×', '/': '÷' };

export default defineSigns(parseId, {
  layers: {
    corner: cluesIn({ left: -0.5, top: -0.52, right: 0.48, bottom: -0.1 }),
    edge: { places: INNER_EDGES, classes: [EMPTY, WALL] },
    cell: {
      places: CELLS,
      classes: [EMPTY, NOTES, ENTRY],
      marks: [NOTES, ENTRY],
      box: { left: -0.32, top: -0.26, right: 0.32, bottom: 0.4 },
    },
  },
  shown({ cages, ...size }, marks, id) {
    // The variant that only multiplies prints no signs.
    const textOf = ({ cells, operator, target }: Cage) =>
      target + (cells.length > 1 && !id.includes('m:') ? SIGNS[operator] : '');
    const clues = new Map(cages.map((cage): [number, Sign] => [cage.cells[0]!, [CLUE, textOf(cage)]]));
    return {
      corner: cellsOf(size).map((cell) => clues.get(cell) ?? EMPTY),
      edge: wallsBetween(
        cages.map(({ cells }) => cells),
        size,
      ),
      cell: cellsOf(size).map((cell) => entryOf(markAt(marks, cell))),
    };
  },
});

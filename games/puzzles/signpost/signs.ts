import { CELLS, CLUE, defineSigns, EMPTY, ENTRY, entryOf, type Sign } from '../kit/index.ts';
import { ARROWS, parseId, parseLabels } from './rules.ts';

/** In place of the last cell's arrow. */
export const STAR = 'star';

export default defineSigns(parseId, {
  layers: {
    arrow: { places: CELLS, classes: [EMPTY, ...ARROWS, STAR] },
    label: {
      places: CELLS,
      classes: [EMPTY, CLUE, ENTRY],
      marks: [ENTRY],
      box: { left: -0.5, top: -0.5, right: 0.5, bottom: 0.02 },
      inkBox: { left: -0.44, top: -0.44, right: 0.2, bottom: -0.06 },
    },
  },
  shown(puzzle, marks) {
    const { arrows, numbers } = puzzle;
    return {
      arrow: arrows.map((arrow, cell) => (numbers[cell] === arrows.length ? STAR : arrow)),
      label: parseLabels(puzzle, marks).map((label, cell): Sign => (numbers[cell] ? [CLUE, label] : entryOf(label))),
    };
  },
});

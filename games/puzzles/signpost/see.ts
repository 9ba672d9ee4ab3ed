import { EMPTY } from '../kit/index.ts';
import { type Choice, defineReader, inCells, numbersFrom, renamed, text, toNumber } from '../kit/see.ts';
import { ARROWS, LABEL, parseId, printId } from './rules.ts';
import signs, { STAR } from './signs.ts';

const isLabel = (label: string) => LABEL.test(label);

/** In the lower right of its cell, so that a person can correct it apart from the label. */
const arrowOf = ({ place: [x, y], options }: Choice) =>
  renamed({ place: [x + 0.25, y + 0.25], options }, (value) => (value === EMPTY ? undefined : value));

export default defineReader(signs, {
  clues: {
    label(sight) {
      const isClue = numbersFrom(1, sight.width * sight.height);
      return sight.clues('label', isLabel).map((one) => renamed(one, (value) => (isClue(value, 0) ? value : EMPTY)));
    },
    arrow: (sight) => sight.classes('arrow').map(arrowOf),
  },
  toId({ label, arrow: arrows }, size) {
    const numbers = label.map(toNumber);
    const misfits = arrows.some((arrow, cell) => (arrow === STAR) !== (numbers[cell] === numbers.length));
    if (misfits || numbers.some(Number.isNaN)) return undefined;
    return printId({ ...size, numbers, arrows: arrows.map((arrow) => arrow.replace(STAR, ARROWS[0]!)) });
  },
  marks: { on: 'free cells', separator: ' ', read: (sight) => sight.entries('label', isLabel) },
  drawAnswers(solution, id) {
    const { numbers } = parseId(id);
    const rows = solution.map((row) => row.split(' '));
    return inCells(rows, (number, cell) => (numbers[cell] ? '' : text(number, 0.36, [0.2, -0.26])));
  },
});

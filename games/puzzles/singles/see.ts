import { EMPTY, Failure } from '../kit/index.ts';
import { certain, drawBlacks, likeliest, numbersFrom, type PuzzleReader } from '../kit/see.ts';
import { BLACK, parseId, printId } from './rules.ts';
import signs from './signs.ts';

const fromId = (id: string) => parseId(id).clues.map(String);

export default {
  signs,
  clues(sight) {
    const numbers = sight.clues('number', numbersFrom(1, Math.max(sight.width, sight.height)));
    const known = sight.knownId && fromId(sight.knownId);
    return sight.classes('mark').map((mark, cell) => {
      const isBlack = likeliest(mark) === BLACK;
      if (isBlack && known) return certain(mark.place, known[cell]!);
      if (isBlack && likeliest(numbers[cell]!) === EMPTY) {
        const how =
          'Make the app show them: tap outside its grid, or turn that on in its preferences. Or give the game ID.';
        throw new Failure('unsure', `The black cells of this Singles hide their numbers. ${how}`);
      }
      return numbers[cell]!;
    });
  },
  toId(values, { width, height }) {
    const clues = values.map(Number);
    return clues.every((clue) => clue >= 1 && clue <= Math.max(width, height))
      ? printId({ width, height, clues })
      : undefined;
  },
  fromId,
  marks: { on: 'cells', read: (sight) => sight.classes('mark') },
  drawAnswers: drawBlacks,
} satisfies PuzzleReader;

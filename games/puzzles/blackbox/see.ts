import { EMPTY } from '../kit/index.ts';
import { certain, type Choice, disc, inCells, likeliest, type PuzzleReader, renamed, type Sight } from '../kit/see.ts';
import { isUnclearMark } from '../see/marks.ts';
import {
  BALL,
  BUTTON,
  CLEAR,
  FOUND,
  HIT,
  LOCKED,
  LOCKED_BALL,
  LONGEST_SIDE,
  PAIRS,
  printId,
  printScreen,
  REFLECTED,
} from './rules.ts';
import signs, { textOf } from './signs.ts';

function readLasers(sight: Sight) {
  const possible = [HIT, REFLECTED, ...PAIRS.slice(0, sight.width + sight.height)];
  const signOf = new Map(possible.map((sign) => [textOf(sign), sign]));
  const texts = sight.clues('laser', (text) => signOf.has(text));
  // Once the box is open they no longer matter, and Android's dialog lies over some.
  const isOpen = sight.classes('cell').every((cell) => [CLEAR, FOUND].includes(likeliest(cell)));
  return texts.map((laser) =>
    isOpen && isUnclearMark(laser) ? certain(laser.place, EMPTY) : renamed(laser, (text) => signOf.get(text) ?? text),
  );
}

/** A lock shows only in a shade, and one that is misread costs only a touch, so it is never in doubt. */
function lockedIfLikely(cell: Choice): Choice {
  const twins = [
    [EMPTY, LOCKED],
    [BALL, LOCKED_BALL],
  ].find((pair) => pair.includes(likeliest(cell)));
  return renamed(cell, (sign) => (twins?.includes(sign) ? likeliest(cell) : sign));
}

export default {
  signs,
  allows: ({ width, height }) => Math.max(width, height) <= LONGEST_SIDE,
  hasNoClues: true,
  clues: () => [],
  toId: (_, { width, height }) => printId({ width, height }),
  fromId: () => [],
  marks: {
    on: 'cells',
    read: (sight) => [...sight.classes('button'), ...readLasers(sight), ...sight.classes('cell').map(lockedIfLikely)],
    print([button, ...lasers], size) {
      const cells = lasers.splice(2 * (size.width + size.height));
      return printScreen(size, { cells, lasers, hasButton: button === BUTTON });
    },
  },
  drawAnswers: (solution) =>
    inCells(
      solution.slice(1, -1).map((row) => row.slice(1, -1)),
      (sign) => (sign === BALL ? disc() : ''),
    ),
} satisfies PuzzleReader;

import { EMPTY, type GridSize, type Point, range } from '../kit/index.ts';
import { certain, drawBlacks, illegible, likeliest, numbersFrom, renamed, toValue } from '../kit/see.ts';
import type { Choice, PuzzleReader, Sight } from '../kit/see.ts';
import { numbersBeside } from './margins.ts';
import { parseId, printId, roomFor } from './rules.ts';
import signs from './signs.ts';

/** For each column and then each row, a place for as many runs as it can have, from the grid outwards. */
const slotsOf = ({ width, height }: GridSize): Point[][] => [
  ...range(width).map((x) => range(Math.ceil(height / 2)).map((out): Point => [x + 0.5, -1 - out])),
  ...range(height).map((y) => range(Math.ceil(width / 2)).map((out): Point => [-1 - out, y + 0.5])),
];

function fromId(id: string): string[] {
  const puzzle = parseId(id);
  return slotsOf(puzzle).flatMap((slots, line) =>
    slots.map((_, out) => toValue(puzzle.runs[line]!.at(-1 - out) ?? null)),
  );
}

function runsIn(sight: Sight): Choice[] {
  const [slots, allows] = [slotsOf(sight), numbersFrom(1, Math.max(sight.width, sight.height))];
  // The columns' last runs are enough to know a puzzle again.
  if (sight.knownId) {
    const { runs } = parseId(sight.knownId);
    const alike = sight.clues('run', allows).filter((run, x) => likeliest(run) === toValue(runs[x]!.at(-1) ?? null));
    const values = fromId(sight.knownId);
    if (alike.length > 0.7 * sight.width) return slots.flat().map((place, at) => certain(place, values[at]!));
  }
  const boxes = numbersBeside(sight.grid);
  const texts = sight.grid.textsIn(boxes.flat().map((box) => ({ box, allows: (text) => allows(text, 0) })));
  // Then the numbers are out of view, or on another side.
  const isBare = boxes.filter(({ length }) => length === 0).length > Math.min(sight.width, sight.height) / 2;
  return slots.flatMap((places, line) => {
    const own = texts.splice(0, boxes[line]!.length);
    return places.map((place, out) => {
      if (own[out]) return { ...renamed(own[out], (text) => text || EMPTY), place };
      return isBare && out === 0 ? illegible(place) : certain(place, EMPTY);
    });
  });
}

export default {
  signs,
  clues: runsIn,
  toId(values, { width, height }) {
    const left = [...values];
    const runs = slotsOf({ width, height }).map(({ length }) =>
      left
        .splice(0, length)
        .filter((value) => value !== EMPTY)
        .map(Number)
        .reverse(),
    );
    const fit = runs.every(
      (line, at) => line.every((run) => run > 0) && roomFor(line) <= (at < width ? height : width),
    );
    return fit ? printId({ width, height, runs }) : undefined;
  },
  fromId,
  marks: { on: 'cells', read: (sight) => sight.classes('cell') },
  drawAnswers: drawBlacks,
} satisfies PuzzleReader;

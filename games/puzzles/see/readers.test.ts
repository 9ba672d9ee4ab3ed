// Each reader is given the labels that its networks are taught, so that a fault here is the reader's own.
import { expect, test } from 'vitest';
import { Failure } from '../../../contracts/messages/failure.ts';
import { rectangle } from '../../../contracts/messages/geometry.ts';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { gameOf, SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import { cv, loadOpenCv } from '../../../lib/imaging/opencv.ts';
import { playedOf } from '../bench/played-puzzle.ts';
import { SAMPLES_BY_KIND } from '../bench/samples.ts';
import { labelsOf, layersOf } from '../pictures/labels.ts';
import { describeId } from '../rules/notations.ts';
import { withVariants } from '../rules/signs.ts';
import { weighed } from './choices.ts';
import { READERS } from './readers.ts';
import { readKnown, readUnknown } from './readings.ts';
import { Sight } from './sight.ts';

await loadOpenCv();

const surely = (place, truth, values) =>
  weighed(
    place,
    [...new Set([truth, ...values, SOMETHING_ELSE])].map((value) => [value, value === truth ? 1 : 1e-9]),
  );
const middleOf = ({ left, top, right, bottom }) => [(left + right) / 2, (top + bottom) / 2];

function trueGrid(kind, signs, puzzle) {
  const { width, height, places, texts } = labelsOf(kind, signs, puzzle);
  const layers = layersOf(kind, signs);
  const classes = new Map(places.map(({ layer, at, value }) => [`${layer} ${at}`, value]));
  const written = new Map(texts.map(({ box, text }) => [JSON.stringify(box), text]));
  const grid = {
    ...{ kind, width, height, confidence: 1, isBlurred: false, corners: rectangle(width, height) },
    classesAt: (layer, place) => surely(place, classes.get(`${layer} ${place}`), layers[layer]),
    textsIn: (boxes) =>
      boxes.map(({ box, allows }) => {
        const text = written.get(JSON.stringify(box)) ?? '';
        return surely(middleOf(box), text === '' || allows(text) ? text : SOMETHING_ELSE, ['']);
      }),
    // Guess finds its palette by the red of the first colour.
    view(box, across, down) {
      const [x, y] = middleOf(box);
      const isRed = x < 0 && classes.get(`guess.palette -1,${Math.round(2 * y) / 2}`) === '1';
      return new cv.Mat(down, across, cv.CV_8UC3, isRed ? [255, 0, 0] : [128, 128, 128]);
    },
    toPicture: (place) => place,
    turned: () => grid,
  };
  return grid;
}

const forms = [...READERS].flatMap(([game, reader]) => withVariants(game, reader));

test.each(forms)('%s is read from its true signs, fresh and partly played', (kind, reader) => {
  const game = gameOf(kind);
  const task = { game, kind, reader, corrections: [] };
  for (const dealt of SAMPLES_BY_KIND.get(kind).ids.slice(0, 2)) {
    for (const share of [0, 0.5]) {
      const { id = dealt, marks } = playedOf(kind, dealt, { share }, seededRandom(1));
      const grid = trueGrid(kind, reader.signs, { game, id, marks });
      const { hasLooseClues, hidesClues } = SAMPLES_BY_KIND.get(kind);
      if (hasLooseClues || (hidesClues && share > 0)) {
        expect(() => readUnknown(task, grid)).toThrow(Failure);
        expect(readKnown(task, grid, describeId(game, id))).toMatchObject({ id, ...(marks && { marks }) });
        continue;
      }
      const read = readUnknown(task, grid);
      // A game ID may hold what no picture shows.
      const isAsGood = SAMPLES_BY_KIND.get(kind).tookMarksForClues?.(read, { game, id, marks });
      if (!isAsGood) expect(reader.signs.shown(read.id, read.marks)).toEqual(reader.signs.shown(id, marks));
      expect(readKnown(task, grid, describeId(game, read.id)).marks).toEqual(read.marks);
    }
  }
});

test.each(forms)('%s names the place and the text of a correction that it cannot hold', (kind, reader) => {
  const game = gameOf(kind);
  const { ids, hasLooseClues } = SAMPLES_BY_KIND.get(kind);
  if (reader.hasNoClues || hasLooseClues) return;
  const grid = trueGrid(kind, reader.signs, { game, id: ids[0] });
  const [{ place: at }] = reader.clues(new Sight(grid, kind, reader.signs));
  for (const value of ['33', '3333', '?!']) {
    const correct = () => readUnknown({ game, kind, reader, corrections: [{ at, layer: 'clue', value }] }, grid);
    // Some puzzles do have such numbers.
    const outcome = attempt(correct);
    if (value === '?!' || outcome instanceof Error) expect(outcome.message).toContain(`cannot be "${value}"`);
  }
});

function attempt(work) {
  try {
    return work();
  } catch (error) {
    return error;
  }
}

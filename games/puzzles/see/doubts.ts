// What cannot be read is put to a person, whose answer then outranks the picture.
import { Failure } from '../../../contracts/messages/failure.ts';
import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import { firstFew } from '../../../contracts/messages/listing.ts';
import type { Choice } from '../../../lib/imaging/grid/choice.ts';
import { type Grid, SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import { clueName } from '../rules/grid.ts';
import type { Correction, Doubt, Question } from '../schemas/scene.ts';
import { cellOf, certain, oddsOf, ownOf } from './choices.ts';
import type { Sight } from './sight.ts';

type Layer = Question['layer'];
type Partly = Pick<Doubt, 'id' | 'marks' | 'questions'>;

const MOST_OPTIONS = 6;
const MOST_NAMED = 4;
/** With more cells in doubt than this, another picture is quicker than answering. */
const MOST_ASKED = 8;
const SEVERAL = 3;
const LIKELY_SOMETHING_ELSE = 0.4;

export const isUnreadable = (place: Choice): boolean => oddsOf(place, SOMETHING_ELSE) > LIKELY_SOMETHING_ELSE;

export const questionsOf = (choices: Choice[], layer: Layer): Question[] =>
  choices.map(ownOf).map(({ place, options }) => ({
    at: place,
    layer,
    options: options.slice(0, MOST_OPTIONS).map(({ value }) => value),
  }));

/** A refusal of a grid that was found, and partly read. */
export class Unsure extends Failure {
  constructor(
    message: string,
    readonly grid: Grid,
    readonly reading: Partly,
    /** Several clues are in plain view, and none of the game's. */
    readonly hasStrangeSigns: boolean,
  ) {
    super('unsure', message);
  }
}

/** Names the places that are `unclear`, and why they are. */
export function refusalOver(sight: Sight, reading: Partly, unclear = reading.questions): Failure {
  // The last edges belong to the cells inside them.
  const cellBy = ([x, y]: Point) => cellOf([x === sight.width ? x - 1 : x, y === sight.height ? y - 1 : y]);
  const names = [...new Set(unclear.map(({ at }) => clueName(sight, cellBy(at))))];
  const cause = sight.grid.isBlurred
    ? 'The picture is blurred; focus the camera, and hold it still.'
    : unclear.slice(0, MOST_ASKED).some(({ at }) => sight.isHidden(at))
      ? 'Glare or something else lies over the grid.'
      : 'It is too small, faint or unusual to make out; take the picture from nearer.';
  const message = `Cannot be sure of ${firstFew(names, MOST_NAMED, '; ')}. ${cause}`;
  if (names.length > MOST_ASKED) return new Failure('no-grid', message);
  const strange = unclear.filter(({ at, layer }) => layer === 'clue' && !sight.isHidden(at));
  return new Unsure(message, sight.grid, reading, strange.length >= SEVERAL);
}

/** The index of the choice that a correction is for. */
export function indexOf({ at, layer }: Correction, choices: Choice[]): number {
  const index = choices.findIndex(({ place }) => distance(place, at) < 0.21);
  if (index < 0) throw new Failure('bad-input', `This puzzle has no place for a ${layer} at ${at.join(', ')}.`);
  return index;
}

export const corrected = (choices: Choice[], layer: Layer, corrections: Correction[]): Choice[] =>
  corrections
    .filter((correction) => correction.layer === layer)
    .reduce((all, correction) => {
      const index = indexOf(correction, all);
      return all.with(index, certain(all[index]!.place, correction.value));
    }, choices);

export const anotherPuzzle = (): Failure =>
  new Failure('table-changed', 'The screen shows another puzzle than the one that this job began with.');

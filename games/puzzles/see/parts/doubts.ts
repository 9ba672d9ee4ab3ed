// What cannot be read is put to a person, whose answer then outranks the picture.
import { Failure } from '../../../../contracts/messages/failure.ts';
import { distance } from '../../../../contracts/messages/geometry.ts';
import type { Correction, Doubt, Question } from '../../schemas/scene.ts';
import type { Cells } from '../grid/cells.ts';
import { cellOf, certain, type Choice } from './choice.ts';

type Layer = Question['layer'];

const MOST_OPTIONS = 6;
/** A grid with more unreadable cells than this is likelier to be something else, such as a Go board. */
const MOST_UNSURE = 8;

export const questionsOf = (choices: Choice[], layer: Layer): Question[] =>
  choices.map(({ place, options }) => ({
    at: place,
    layer,
    options: options.slice(0, MOST_OPTIONS).map(({ value }) => value),
  }));

/** A refusal of a grid that was found, and partly read. */
export class Unsure extends Failure {
  constructor(
    readonly cells: Cells,
    readonly reading: Pick<Doubt, 'id' | 'marks' | 'questions'>,
    unreadable = reading.questions,
  ) {
    const names = [...new Set(unreadable.map(({ at }) => cellOf(at)).map(([x, y]) => `row ${y + 1} column ${x + 1}`))];
    const list = names.slice(0, 4).join(', ') + (names.length > 4 ? ` and ${names.length - 4} more` : '');
    super(
      names.length > MOST_UNSURE ? 'unknown-game' : 'unsure',
      `Cannot be sure of ${list}; take the picture again without glare or anything in the way.`,
    );
  }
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

export const badValue = ({ at, layer, value }: Correction): Failure =>
  new Failure('bad-input', `This puzzle cannot have the ${layer} "${value}" at ${at.join(', ')}.`);

// Whether what a person has typed can stand where they put it.
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { type Choice, likeliest } from '../../../lib/imaging/grid/choice.ts';
import { placeName } from '../schemas/place-names.ts';
import type { Correction } from '../schemas/scene.ts';
import { ownOf } from './choices.ts';
import { indexOf } from './doubts.ts';
import type { PuzzleReader } from './puzzle-reader.ts';

const SYMBOLS = '0123456789abcdefghijklmnopqrstuvwxyz'.split('');

type Codec = Pick<PuzzleReader, 'toId' | 'fromId'>;

/** A value that the game cannot have does not survive being printed and parsed. Undefined if that cannot be told. */
function survives(codec: Codec, size: GridSize, values: string[], at: number): boolean | undefined {
  try {
    const id = codec.toId(values, size);
    return id === undefined ? undefined : codec.fromId(id)[at] === values[at];
  } catch (error) {
    // Its words are about a game ID that the person has never seen.
    if (isFailure(error, 'bad-input', 'too-large') || error instanceof RangeError) return false;
    throw error;
  }
}

/** `read` are the clues as the camera saw them. */
export function checkCorrections(codec: Codec, size: GridSize, read: Choice[], corrections: Correction[]): void {
  const given = corrections
    .filter(({ layer }) => layer === 'clue')
    .map((one) => ({ ...one, index: indexOf(one, read) }));
  const asRead = read.map((clue) => likeliest(ownOf(clue)));
  const corrected = given.reduce((values, { index, value }) => values.with(index, value), asRead);
  const lost = given.filter(({ index }) => survives(codec, size, corrected, index) === false);
  // One value that cannot be parsed takes the others down with it, so each is tried alone.
  const culprit = lost.find(({ index, value }) => !survives(codec, size, asRead.with(index, value), index)) ?? lost[0];
  if (!culprit) return;

  const { at, index, value } = culprit;
  const fits = (other: string) => survives(codec, size, asRead.with(index, other), index);
  // Where longer numbers fit too, a list would mislead.
  const fitting = fits('10') ? [] : SYMBOLS.filter(fits);
  const advice =
    fitting.length > 0 ? ` It can be ${new Intl.ListFormat('en', { type: 'disjunction' }).format(fitting)}.` : '';
  throw new Failure('bad-input', `${placeName(at, size)} cannot be ${JSON.stringify(value)} in this puzzle.${advice}`);
}

/** Where the clues make no puzzle, what a person has just typed is a likelier cause than the picture. */
export function misfitOf(corrections: Correction[], size: GridSize): Failure | undefined {
  const [first, ...others] = corrections.filter(({ layer }) => layer === 'clue');
  if (!first) return undefined;
  const cause =
    others.length > 0
      ? 'These corrections do not fit'
      : `${placeName(first.at, size)} cannot be ${JSON.stringify(first.value)} beside`;
  return new Failure('bad-input', `${cause} the other clues as they were read; check those too.`);
}

import { expect, test } from 'vitest';
import { likeliest } from '../../../lib/imaging/grid/choice.ts';
import { weighed } from './choices.ts';
import { foreseenIn } from './foresight.ts';

const reader = { fromId: (id) => [...id], after: () => [{ id: 'bbaaaaaaaaaa' }, { id: 'aaaaaaaaaaab' }] };
/** A capital is a place that looks just a little more like that letter than like the other. */
const oddsFor = (seen, value) =>
  seen === value ? 1 : seen === value.toUpperCase() ? 0.6 : /[AB]/.test(seen) && value !== '?' ? 0.4 : 1e-5;
const read = (picture) => {
  const clues = [...picture].map((seen) =>
    weighed(
      [0, 0],
      [...'ab?'].map((value) => [value, oddsFor(seen, value)]),
    ),
  );
  return foreseenIn(clues, reader, { id: 'aaaaaaaaaaaa' })?.clues.map(likeliest).join('');
};

test.each([
  ['a doubtful place is settled', 'bbaaaBaaaaaa', 'bbaaaaaaaaaa'],
  ['a hidden one too', 'b?aaaaaaaaaa', 'bbaaaaaaaaaa'],
  ['a missed tap leaves the position as it was', 'aaaaaBaaaaaa', 'aaaaaaaaaaaa'],
  ['nothing is settled if the move itself is hidden', 'aaaaaaaaaaa?', undefined],
  ['nor if a place plainly shows something else', 'bbaaabaaaaaa', undefined],
  ['nor if much is hidden', 'bbaaa???aaaa', undefined],
])('%s', (_name, picture, expected) => expect(read(picture)).toBe(expected));

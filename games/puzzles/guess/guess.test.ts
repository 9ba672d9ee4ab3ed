import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codeOf } from '../tests/outcome.ts';
import { checkRules, solve } from '../think/solve.ts';
import { hintsFor, parseId } from './rules.ts';

const screen = (...rows) => [...rows, ...Array(10 - rows.length).fill('.... ....')];
const next = (...rows) => solve({ game: 'guess', id: 'c6p4g10', marks: screen(...rows) }, 20_000);

test.each([
  ['1123', '1213', 'bbww'],
  ['1111', '1213', 'bb..'],
  ['2211', '1344', 'w...'],
])('%s against %s earns %s', (pegs, code, hints) => expect(hintsFor(pegs, code)).toBe(hints));

test('a code is found from the hints alone, and no colour repeats unless the code has one twice', () => {
  const found = fc.property(fc.stringMatching(/^[1-6]{4}$/), (code) => {
    const past = [];
    while (!past.at(-1)?.endsWith('bbbb')) {
      const pegs = next(...past, '....|....').solution[past.length].slice(0, 4);
      if (new Set(code).size === 4) expect(new Set(pegs).size).toBe(4);
      past.push(`${pegs} ${hintsFor(pegs, code)}`);
    }
    expect(next(...past).gestures).toEqual([]);
  });
  fc.assert(found, { numRuns: 20 });
});

test('a row that wins may still have the bar', () => expect(next('1234|bbbb').gestures).toEqual([]));

test('a row that had other pegs is looked at before it is handed in', () => {
  const types = (row) => next(row).gestures.map(({ type }) => type);
  expect(types('....|....')).toEqual(['drag', 'drag', 'drag', 'drag', 'tap']);
  expect(types('6666|++++')).not.toContain('tap');
});

test.each([
  ['hints that no code earns', ['1234 bbbw', '....|....']],
  ['a gap between guesses', ['1234 b...', '.... ....', '....|....']],
  ['a white hint before a black', ['1234 wb..', '....|....']],
])('%s: a misreading', (_, rows) => {
  expect(codeOf(() => checkRules({ game: 'guess', id: 'c6p4g10', marks: screen(...rows) }, () => {}))).toBe('unsure');
});

test('a damaged code is refused', () => expect(() => parseId('c6p4g10Bm:cae4b22e')).toThrow('4 pegs in 6 colours'));

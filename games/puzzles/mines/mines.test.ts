import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../lib/geometry/random.ts';
import { cellAt, toRows } from '../rules/grid.ts';
import { codeOf } from '../tests/outcome.ts';
import { checkRules, solve } from '../think/solve.ts';
import { isOpen, open, parseId, screenOf } from './rules.ts';

const DEALT = ['9x9:7,8,mc0d6254bc6da9d1f40490', '9x9:7,8,md2d76085e0f0f2192a2a0'];
const next = (id, marks) => solve({ game: 'mines', id, marks }, 20_000);
const tapped = (id, marks) => next(id, marks).gestures.map(({ x, y }) => [x - 0.5, y - 0.5].join());

test('whatever is missed, unread or wrongly flagged, no mine is opened, and no tap follows the end', () => {
  const played = fc.property(fc.constantFrom(...DEALT), fc.nat(), fc.boolean(), (id, seed, hasFlags) => {
    const [game, random] = [parseId(id), seededRandom(seed)];
    const shown = screenOf(game).map((sign) => (sign === '.' && hasFlags && random.next() < 0.1 ? 'F' : sign));
    for (let round = 0; shown.some((sign, cell) => !isOpen(sign) && !game.secret.isMine[cell]); round++) {
      expect(round).toBeLessThan(300);
      const seen = shown.map((sign) => (random.next() < 0.02 ? '~' : sign));
      const decide = () => next(`9x9n${game.count}`, toRows(seen, 9));
      const refusal = codeOf(decide);
      if (refusal === 'unsure') continue;
      // A flag was taken off beside a 0, and the tap after that was missed.
      if (refusal === 'no-solution' && hasFlags) return;
      for (const { type, x, y } of decide().gestures) {
        const cell = cellAt(game, [x, y]);
        expect(game.secret.isMine[cell]).toBe(false);
        expect(shown.some((sign, at) => !isOpen(sign) && !game.secret.isMine[at])).toBe(true);
        // A tap on a number opens all round it, if enough flags are there.
        if (isOpen(shown[cell])) expect(shown.every((sign, at) => sign !== 'F' || game.secret.isMine[at])).toBe(true);
        if (random.next() < 0.2 || isOpen(shown[cell])) continue;
        if (type === 'long-press') shown[cell] = '.';
        else if (shown[cell] === '.') open(game, game.secret.isMine, shown, cell);
      }
    }
    expect(next('9x9', toRows(shown, 9)).gestures).toEqual([]);
  });
  fc.assert(played, { numRuns: 12, seed: 1 });
});

test('a fresh screen is opened in the middle', () => expect(tapped('9x9', undefined)).toEqual(['4,4']));

test('a last cell that no number tells of is safe, since the game is not over', () => {
  expect(tapped('4x4', ['..20', '..20', '2210', '0000'])).toEqual(['0,0']);
});

test('where only the count of mines helps, it is asked for', () => {
  const marks = ['...20', '...20', '23210', '00000'];
  expect(() => next('5x4', marks)).toThrow(/with 4 mines, row 1, column [12] is safe.*--preset 5x4n/);
  expect(tapped('5x4n4', marks).sort()).toEqual(['0,0', '1,0']);
  expect(() => next('5x4n5', marks)).toThrow('does not guess');
});

test.each([
  ['a covered cell that is read as a 0', ['....', '.0..', '....', '....']],
  ['numbers that contradict each other', ['.100', '2100', '0000', '0000']],
])('%s is a misreading', (_, marks) => {
  expect(codeOf(() => checkRules({ game: 'mines', id: '4x4', marks }, () => {}))).toBe('unsure');
});

test.each([
  ['4x3:2,0,m5d', 'hex digits'],
  ['4x3:0,0,u800', 'is a mine'],
  ['4x4n8', 'too many'],
])('%s is refused', (id, cause) => expect(() => parseId(id)).toThrow(cause));

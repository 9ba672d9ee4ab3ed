import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellAt } from '../rules/grid.ts';
import { solve } from '../think/solve.ts';
import { fire } from './lasers.ts';
import { parseId, printScreen, screenOf } from './rules.ts';

const SIZE = { width: 5, height: 5 };

function lasersFor(balls) {
  const { lasers } = screenOf(SIZE);
  lasers.forEach((_, laser) => fire(SIZE, balls, lasers, laser));
  return lasers;
}

/** Taps until the button, which the app shows for just as many balls as it hides. */
function marked(secret) {
  const screen = { ...screenOf(SIZE), lasers: lasersFor(secret) };
  for (let round = 0; round < 5; round++) {
    const balls = [...screen.cells.keys()].filter((cell) => screen.cells[cell] === 'O');
    const marks = printScreen(SIZE, { ...screen, hasButton: balls.length === secret.length });
    const { gestures, isPartial } = solve({ game: 'blackbox', id: 'w5h5', marks }, 20_000);
    if (!isPartial) return balls;
    for (const { x, y } of gestures)
      screen.cells[cellAt(SIZE, [x, y])] = balls.includes(cellAt(SIZE, [x, y])) ? '.' : 'O';
  }
}

test('a ball absorbs, turns and reflects', () => {
  expect(printScreen(SIZE, { ...screenOf(SIZE), lasers: lasersFor([2]) })).toEqual([
    '.1RHR2.',
    'H.....H',
    '7.....3',
    '4.....4',
    '5.....5',
    '6.....6',
    '.17H32.',
  ]);
});

test('the balls that are marked give the same lasers, without their number being known', () => {
  const fits = fc.property(fc.uniqueArray(fc.nat(24), { minLength: 1, maxLength: 5 }), (secret) => {
    expect(lasersFor(marked(secret))).toEqual(lasersFor(secret));
  });
  fc.assert(fits, { numRuns: 8, seed: 1 });
});

test('a ball that no laser reaches is added when the button stays away', () => {
  expect(marked([6, 8, 12, 16, 18])).toEqual([6, 8, 12, 16, 18]);
});

test('a damaged ID is refused', () => expect(() => parseId('w3h3m1M1:38727297')).toThrow('1 to 1 balls'));

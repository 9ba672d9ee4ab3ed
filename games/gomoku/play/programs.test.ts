import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printPoint } from '../rules/board.ts';
import { pointsOf } from '../rules/formats/reading.ts';
import { crowdedGames } from '../tests/support/gomoku.ts';
import { moveAsked, requireReading } from './programs.ts';

test('the rules pass just the moves that a program is told are legal', () =>
  fc.assert(
    fc.property(crowdedGames({ maxSize: 9 }), ({ size, rule, stones }) => {
      const { request, check } = moveAsked({ size, rule, moves: stones.map(printPoint) }, 100);
      for (let at = 0; at < (size + 1) ** 2; at++) {
        const move = printPoint({ column: at % (size + 1), row: Math.floor(at / (size + 1)) });
        if (request.legal.includes(move)) check({ move });
        else expect(() => check({ move })).toThrow(expect.objectContaining({ code: 'illegal-move' }));
      }
    }),
    { numRuns: 15 },
  ));

test('a reader may differ from the lab only where that is in doubt, and must agree with a correction', () => {
  const board = {
    rows: ['X.', 'O.'],
    confidences: [
      [1, 0.3],
      [1, 1],
    ],
  };
  const seen = pointsOf(board, [{ point: 'a1', reads: 'white', content: 'empty' }]);
  for (const rows of [
    ['X.', '..'],
    ['XO', '..'],
  ])
    requireReading(seen, rows);
  expect(() => requireReading(seen, ['..', '..'])).toThrow('The point a2 is black.');
  expect(() => requireReading(seen, ['X.', 'O.'])).toThrow('The point a1 is empty.');
  expect(() => requireReading(seen, ['X...'])).toThrow('2 rows of 2 points');
});

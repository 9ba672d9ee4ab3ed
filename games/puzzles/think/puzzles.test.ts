import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../../contracts/messages/failure.ts';
import { pathLength } from '../../../lib/geometry/route.ts';
import { solveFifteen } from '../fifteen/think.ts';
import { printId as printLoopy } from '../loopy/rules.ts';
import { EXAMPLES } from '../rules/examples.ts';
import { puzzleNames } from '../schemas/names.ts';
import { checkRules, solve } from './solve.ts';
import { parsePuzzle, showPuzzle } from './text-formats.ts';
import { inShortOrder } from './travel.ts';

const codeOf = (attempt) => {
  try {
    attempt();
    return 'solved';
  } catch (error) {
    return error.code ?? error;
  }
};
const outcome = (game, id) => codeOf(() => solve({ game, id }, 20_000));

test.each(puzzleNames().filter((game) => game !== 'fifteen'))('%s: what the app deals has one solution', (game) => {
  for (const id of EXAMPLES[game]) {
    const { solution, gestures } = solve({ game, id }, 20_000);
    expect(gestures.length).toBeGreaterThan(0);
    expect(solve({ game, id, marks: solution }, 20_000).gestures).toEqual([]);
    expect(codeOf(() => solve({ game, id, marks: solution.slice(1) }, 20_000))).toBe('bad-input');
  }
});

test.each(puzzleNames())('%s IDs are recognised without their name', (game) => {
  for (const id of EXAMPLES[game]) expect(parsePuzzle(id).game).toBe(game);
});

test.each(['4x4:p', '8x8:abc', '3x3:1,2'])('%s asks for the name of its game', (id) => {
  expect(() => parsePuzzle(id)).toThrow('--game');
});

test.each([
  ['lightup', '2x2:d', 'several-solutions'],
  ['lightup', '2x2:2c', 'solved'],
  ['lightup', '2x2:1c', 'no-solution'],
  ['fifteen', '2x2:2,1,3,0', 'no-solution'],
  ['galaxies', '3x3:a', 'no-solution'],
  ['galaxies', '3x3:m', 'solved'],
  ['keen', '2:d,a6', 'several-solutions'],
  ['keen', '2:d,a7', 'no-solution'],
  ['pearl', '3x3:Bh', 'several-solutions'],
  ['pearl', '3x3:dBd', 'no-solution'],
  // Both of the corner's neighbours would be black, which cuts it off.
  ['range', '3x3:1h', 'no-solution'],
  ['tents', '3x2:_ac,1,0,1,0,1', 'no-solution'],
  ['tents', '3x2:_ac,1,0,1,0,2', 'solved'],
  ['tents', '3x2:_ac,1,1,0,1,1', 'no-solution'],
  ['solo', '2x2:p', 'several-solutions'],
  ['solo', '2x2:1_1n', 'no-solution'],
])('%s %s: %s', (game, id, expected) => {
  expect(outcome(game, id)).toBe(expected);
});

test('Loopy tells one loop from none and from several, as a listing of all 213 loops does', () => {
  // A referee of its own: a loop bounds a shape whose inside and outside are each in one piece.
  const around = (cell) => [cell - 5, cell + 5, cell % 5 > 0 ? cell - 1 : -1, cell % 5 < 4 ? cell + 1 : -1];
  const isOnePiece = (cells) => {
    const reached = new Set(cells.slice(0, 1));
    for (const cell of reached) for (const next of around(cell)) if (cells.includes(next)) reached.add(next);
    return cells.length > 0 && reached.size === cells.length;
  };
  const [all, inner] = [[...Array(25).keys()], [6, 7, 8, 11, 12, 13, 16, 17, 18]];
  const loops = [...Array(512).keys()]
    .map((bits) => inner.filter((_, at) => (bits >> at) & 1))
    .filter((shape) => isOnePiece(shape) && isOnePiece(all.filter((cell) => !shape.includes(cell))))
    .map((shape) =>
      inner.map((cell) => around(cell).filter((next) => shape.includes(next) !== shape.includes(cell)).length),
    );
  expect(loops).toHaveLength(213);

  const seen = new Set();
  fc.assert(
    fc.property(fc.array(fc.constantFrom(null, null, null, 0, 1, 2, 3), { minLength: 9, maxLength: 9 }), (clues) => {
      const fitting = loops.filter((counts) => clues.every((clue, at) => clue === null || clue === counts[at]));
      const expected = ['no-solution', 'solved'][fitting.length] ?? 'several-solutions';
      seen.add(expected);
      expect(outcome('loopy', printLoopy({ width: 3, height: 3, clues }))).toBe(expected);
    }),
    { numRuns: 300 },
  );
  expect(seen.size).toBe(3);
});

test('Fifteen of any size is put in order by taps in line with the gap, even if its time runs out', () => {
  const afterChecks = (left) => () => {
    if (left-- < 0) throw new Failure('timeout', 'The time is up.');
  };
  const boards = fc.tuple(fc.integer({ min: 2, max: 8 }), fc.integer({ min: 2, max: 8 })).chain(([width, height]) => {
    const tiles = [...Array(width * height).keys()];
    return fc.tuple(fc.constant(width), fc.shuffledSubarray(tiles, { minLength: tiles.length }));
  });
  fc.assert(
    fc.property(boards, ([width, shuffled]) => {
      const idOf = (tiles) => `${width}x${tiles.length / width}:${tiles}`;
      const twins = [shuffled, shuffled.map((tile) => (tile === 1 || tile === 2 ? 3 - tile : tile))];
      const solvable = twins.filter(
        (tiles) => codeOf(() => checkRules({ game: 'fifteen', id: idOf(tiles) })) === 'solved',
      );
      expect(solvable).toHaveLength(1);
      const tiles = [...solvable[0]];
      for (const { x, y } of solveFifteen({ id: idOf(tiles) }, afterChecks(150)).gestures) {
        const [gap, tapped] = [tiles.indexOf(0), (y - 0.5) * width + x - 0.5];
        const isInColumn = gap % width === tapped % width;
        expect(isInColumn).not.toBe(Math.floor(gap / width) === y - 0.5);
        const step = Math.sign(tapped - gap) * (isInColumn ? width : 1);
        for (let at = gap; at !== tapped; at += step) [tiles[at], tiles[at + step]] = [tiles[at + step], 0];
      }
      expect(tiles).toEqual(tiles.map((_, at) => (at + 1) % tiles.length));
    }),
    { numRuns: 15 },
  );
});

test('Fifteen slides a whole row with one tap', () => {
  const { gestures } = solve({ game: 'fifteen', id: '4x2:0,2,3,4,1,5,6,7' }, 20_000);
  expect(gestures.map(({ x, y }) => [x, y])).toEqual([
    [0.5, 1.5],
    [3.5, 1.5],
  ]);
});

test('a wrong piece is tapped away, a wrong note is pressed into a piece, and the rest stays', () => {
  expect(solve({ game: 'lightup', id: '2x2:2c', marks: ['.x', 'LL'] }, 1000).gestures).toEqual([
    { type: 'long-press', x: 1.5, y: 0.5 },
    { type: 'tap', x: 1.5, y: 1.5 },
  ]);
});

test('Pearl is a tap on each edge of the loop, after a long press on a note that is in the way', () => {
  const puzzle = { game: 'pearl', id: '3x3:BgB' };
  const { solution, gestures } = solve(puzzle, 1000);
  expect(gestures.map(({ type }) => type)).toEqual(Array(8).fill('tap'));
  expect(solve({ ...puzzle, marks: solution.with(1, '..x.#..').with(3, '..#....') }, 1000).gestures).toEqual(
    expect.arrayContaining([
      { type: 'long-press', x: 1, y: 0.5 },
      { type: 'tap', x: 1, y: 0.5 },
      { type: 'tap', x: 1, y: 1.5 },
    ]),
  );
  expect(showPuzzle(puzzle, solution).split('\n').slice(1, 3)).toEqual(['    B -   -', '  . | .   . | .']);
});

test('a shorter order keeps every gesture, and each key behind its tap', () => {
  const decision = solve({ game: 'keen', id: EXAMPLES.keen[0] }, 20_000);
  const entries = ({ gestures }) =>
    gestures.flatMap(({ key }, at) => (key ? [[gestures[at - 1].x, gestures[at - 1].y, key]] : []));
  const [before, after] = [entries(decision), entries(inShortOrder(decision))];
  expect(after.toSorted()).toEqual(before.toSorted());
  expect(pathLength(after)).toBeLessThan(0.75 * pathLength(before));
});

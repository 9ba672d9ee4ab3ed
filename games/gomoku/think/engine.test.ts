import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyPoints, printPoint, RULES } from '../rules/board.ts';
import { parseMoveList } from '../rules/formats/move-list.ts';
import { isLegal, newGame, play, setUp } from '../rules/game.ts';
import { crowdedGames, drawn, markOf, otherMark, Referee, starIn } from '../tests/support/gomoku.ts';
import { Engine } from './engine.ts';
import { LEVEL_NAMES } from '../rules/levels.ts';
import { thinkAtLevel } from './levels.ts';

const engine = new Engine();
const QUIET = parseMoveList('h11 f12 c4');

test('at any level and limit, the move is legal, takes a five, or else blocks one', () => {
  const seen = { fives: 0, blocks: 0 };
  const games = fc.oneof(crowdedGames(), crowdedGames({ rules: ['renju'], whiteStrays: true }));
  const limits = fc.constantFrom({ maxNodes: 1 }, { deadline: 0 }, { maxNodes: 500 }, { maxNodes: 500, inHaste: true });
  const chance = fc.double({ min: 0, max: 0.999, noNaN: true });
  fc.assert(
    fc.property(games, fc.constantFrom(...LEVEL_NAMES, 1, 5), limits, chance, (game, level, limit, dice) => {
      const { move, line } = thinkAtLevel(engine, game, level, limit, () => dice);
      const referee = new Referee(game);
      const mark = markOf(game.toMove);
      const fives = referee.fives(mark);
      const blocks = referee.fives(otherMark(mark)).filter((point) => referee.allows(point, mark));
      expect(referee.allows(move, mark)).toBe(true);
      if (fives.length + blocks.length > 0) {
        seen[fives.length > 0 ? 'fives' : 'blocks']++;
        expect(fives.length > 0 ? fives : blocks).toContainEqual(move);
      }
      expect(line.reduce(play, game).stones.at(game.stones.length)).toMatchObject(move);
    }),
    { numRuns: 200 },
  );
  expect(Math.min(seen.fives, seen.blocks)).toBeGreaterThan(10);
});

test('under Renju it weighs just the points that the referee allows', () => {
  let fouls = 0;
  fc.assert(
    fc.property(crowdedGames({ rules: ['renju'], maxSize: 15, whiteStrays: true }), ({ stones, size }) => {
      // With no white stones, no threat narrows the choice.
      const game = setUp(stones.filter(({ colour }) => colour === 'black').slice(0, 16), 'black', {
        size,
        rule: 'renju',
      });
      const referee = new Referee(game);
      fc.pre(referee.fives('X').length === 0);
      const isNear = (a) => game.stones.some((b) => Math.abs(a.column - b.column) <= 2 && Math.abs(a.row - b.row) <= 2);
      const near = referee.empties().filter(isNear);
      const allowed = near.filter((point) => referee.allows(point, 'X'));
      fouls += near.length - allowed.length;
      const weighed = engine.glance(game).moves.map(({ point }) => point);
      expect(weighed.filter(isNear).map(printPoint).sort()).toEqual(allowed.map(printPoint).sort());
    }),
    { numRuns: 40 },
  );
  expect(fouls).toBeGreaterThan(20);
});

/** Tries every first reply, and one that the dice choose after that. The referee says when a five stands. */
function expectWin(game, plies, dice, isEveryReply) {
  engine.forget();
  const { move, winIn } = engine.think(game, { maxNodes: 300_000, inHaste: plies > 11 });
  expect(winIn).not.toBeNull();
  if (plies <= 11) expect(winIn).toBeLessThanOrEqual(plies);
  if (new Referee(game).wins(move, markOf(game.toMove))) return;
  const after = play(game, move);
  const replies = emptyPoints(after).filter((point) => isLegal(after, point));
  for (const reply of isEveryReply ? replies : [replies[dice % replies.length]]) {
    expectWin(play(after, reply), winIn - 2, dice + 1, false);
  }
}

test.each(RULES)('a win that is proved under %s holds against every reply', (rule) => {
  fc.assert(
    fc.property(crowdedGames({ rules: [rule], maxSize: 9 }), fc.nat(), (game, dice) => {
      const { winIn } = engine.think(game, { maxNodes: 3000 });
      fc.pre(winIn >= 5 && winIn <= 11);
      expectWin(game, winIn, dice, true);
    }),
    { numRuns: 8 },
  );
});

test('a win that the search by threes finds alone holds too', () => {
  fc.assert(
    fc.property(crowdedGames({ maxSize: 9 }), fc.nat(), (game, dice) => {
      const winIn = (limits) => (engine.forget(), engine.think(game, { maxNodes: 3000, ...limits }).winIn);
      const plies = winIn({ threatsOnly: true });
      fc.pre(plies !== null && winIn({ maxDepth: 1 }) === null);
      expectWin(game, plies, dice, true);
    }),
    { numRuns: 4 },
  );
});

test('a search that is cut short declares no loss that a longer one does not confirm', () => {
  let losses = 0;
  fc.assert(
    fc.property(crowdedGames({ maxSize: 9 }), (game) => {
      const lossIn = (maxNodes) => (engine.forget(), engine.think(game, { maxNodes }).lossIn);
      if ([2, 3, 5, 8, 13, 21, 34, 55, 89, 144].every((maxNodes) => lossIn(maxNodes) === null)) return;
      losses++;
      expect(lossIn(20_000)).not.toBeNull();
    }),
    { numRuns: 200 },
  );
  expect(losses).toBeGreaterThan(5);
});

test.each([
  ['a five before a block', 'XXXX* OOOO', {}, 1],
  ['a four and a three', '. . OXXX* ....X ....X . . . . O.O.O', {}, 5],
  ['a four whose block is forbidden', '...X ...O ...O ...O ...* XXX.XX', { toMove: 'white', rule: 'renju' }, 3],
])('it finds %s', (_name, picture, options, winIn) => {
  expect(engine.think(drawn(picture, options), { maxNodes: 20_000 })).toMatchObject({ move: starIn(picture), winIn });
});

test('it moves on when the only block is forbidden, and knows that it has lost', () => {
  const picture = 'XXX*XX ...O ...O ...O ...O ...X';
  const { move, lossIn } = engine.think(drawn(picture, { rule: 'renju' }), { maxNodes: 20_000 });
  expect(move).not.toEqual(starIn(picture));
  expect(lossIn).toBe(2);
});

test('an overline wins under freestyle, and not under standard', () => {
  const winIn = (rule) => engine.think(drawn('OXXX.XXO', { rule }), { maxNodes: 500 }).winIn;
  expect([winIn('freestyle'), winIn('standard')]).toEqual([1, null]);
});

test.each([5, 15, 20, 22])('it opens in the centre of a board of %i', (size) => {
  expect(engine.think(newGame({ size }), { maxNodes: 100 }).move).toEqual({ column: size >> 1, row: (size - 1) >> 1 });
});

test('a position has one score, however it is turned and whatever was searched before', () => {
  fc.assert(
    fc.property(crowdedGames(), (game) => {
      const { score } = engine.glance(game);
      engine.think(game, { maxNodes: 300 });
      const turned = game.stones.map(({ column, row, colour }) => ({
        column: row,
        row: game.size - 1 - column,
        colour,
      }));
      expect(engine.glance(setUp(turned.toReversed(), game.toMove, game)).score).toBe(score);
    }),
    { numRuns: 50 },
  );
});

test('a limit on nodes is kept, and such a search repeats itself', () => {
  const [first, second] = [engine, new Engine()].map((each) => (each.forget(), each.think(QUIET, { maxNodes: 5000 })));
  expect(first.nodes).toBe(5000);
  expect(second).toEqual(first);
});

test('the clock is read every 128 nodes at most, and the first late reading ends the search', () => {
  fc.assert(
    fc.property(crowdedGames(), fc.integer({ min: 1, max: 20 }), (game, lastPoll) => {
      let polls = 0;
      const { nodes } = engine.think(game, { isCancelled: () => ++polls >= lastPoll });
      expect(nodes).toBeLessThanOrEqual(128 * Math.min(polls + 1, lastPoll));
      expect(polls).toBeLessThanOrEqual(lastPoll);
    }),
    { numRuns: 50 },
  );
  expect(engine.think(QUIET, { deadline: performance.now() }).nodes).toBeLessThanOrEqual(128);
});

test('what it has seen makes the next search deeper', () => {
  engine.forget();
  const cold = engine.think(QUIET, { maxNodes: 2000 });
  engine.think(QUIET, { maxNodes: 50_000 });
  expect(engine.think(QUIET, { maxNodes: 2000 }).depth).toBeGreaterThan(cold.depth);
});

test('the weakest level may overlook a three, and then goes on with its own line', () => {
  const game = parseMoveList('h8 c3 a15 d4 o1 o15 j8 m1 k8');
  const moveWith = (...dice) => printPoint(thinkAtLevel(engine, game, 1, {}, () => dice.shift()).move);
  expect(moveWith(0.99, 0)).toMatch(/^[gil]8$/);
  expect(moveWith(0, 0)).toMatch(/^[b-g][2-7]$/);
});

test('weights of another network are refused', () => {
  expect(() => new Engine(new Float32Array(3))).toThrow(/weights, not 3/);
});

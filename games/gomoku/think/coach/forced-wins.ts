// Exercises come from games between middling players, so that they look like positions that people reach.
import { Failure } from '../../../../contracts/messages/failure.ts';
import { type Random, seededRandom } from '../../../../lib/geometry/random.ts';
import { opponentOf, type Point } from '../../rules/board.ts';
import { type Game, isLegal, makesFive, newGame, play, type Variant, withTurn } from '../../rules/game.ts';
import { positionAt } from '../../rules/position.ts';
import type { Exercise, ExerciseRequest } from '../../schemas/coach.ts';
import type { Engine } from '../engine.ts';
import { thinkAtLevel } from '../levels.ts';
import { proofOf } from './proof.ts';

const OPENING_STONES = 4;
const SPOTTING_NODES = 2000;
/** In these the engine must find no shorter win. */
const CHECKING_NODES = 40_000;
const MOST_STONES = 60;

function opening(random: Random, variant: Variant): Game {
  let game = newGame(variant);
  const nearMiddle = () => Math.round((game.size - 1) / 2 + random.between(-2.5, 2.5));
  while (game.stones.length < OPENING_STONES) {
    const point = { column: nearMiddle(), row: nearMiddle() };
    if (isLegal(game, point)) game = play(game, point);
  }
  return game;
}

/** Not a move that must block a four, and not a game that is won even after a pass. */
function needsFinding(engine: Engine, game: Game, move: Point): boolean {
  const opponent = opponentOf(game.toMove);
  if (makesFive(game, move, opponent)) return false;
  return !engine.think(withTurn(game, opponent), { maxNodes: CHECKING_NODES / 4 }).lossIn;
}

/** Once a longer win is there, both sides play their best, so that it passes through every shorter length. */
function winInGame(engine: Engine, start: Game, plies: number, random: Random) {
  for (let game = start; !game.outcome && game.stones.length < MOST_STONES;) {
    let thought = engine.think(game, { maxNodes: SPOTTING_NODES });
    if (thought.winIn && Math.abs(thought.winIn - plies) <= 2)
      thought = engine.think(game, { maxNodes: CHECKING_NODES });
    if (thought.winIn === plies && needsFinding(engine, game, thought.move)) {
      const proof = proofOf((position, limits) => engine.think(position, limits), game, thought);
      if (proof?.line.length === plies) return { game, solution: proof.line };
    }
    const length = thought.winIn ?? thought.lossIn;
    if (length && length < plies) return undefined;
    game = play(game, length ? thought.move : thinkAtLevel(engine, game, 'strong', {}, random.next).move);
  }
  return undefined;
}

/** `deadline` is on the clock of `performance.now()`. It never changes which exercise a seed gives. */
export function forcedWin(engine: Engine, { moves, size, rule, seed }: ExerciseRequest, deadline = Infinity): Exercise {
  const random = seededRandom(seed);
  while (performance.now() < deadline) {
    engine.forget();
    const found = winInGame(engine, opening(random, { size, rule }), 2 * moves - 1, random);
    if (found) return { size, rule, position: positionAt(found.game), goal: 'win', solution: found.solution };
  }
  throw new Failure('timeout', `No win in ${moves} moves was found in time; try another seed, or a larger board.`);
}

import { Failure, messageOf } from '../../../../contracts/messages/failure.ts';
import type { Random } from '../../../../lib/geometry/random.ts';
import { parseMoveList } from '../../rules/formats/move-list.ts';
import { type Game, isLegal, newGame, play, type Variant } from '../../rules/game.ts';
import type { Engine } from '../../think/engine.ts';

const JUDGING_NODES = 1500;

/** A move list on each line. */
export function parseOpenings(text: string, variant: Variant): Game[] {
  const openings = text.split(/\r\n?|\n/).flatMap((line, index) => {
    try {
      return line.trim() === '' ? [] : parseMoveList(line, variant);
    } catch (error) {
      throw new Failure('bad-input', `Line ${index + 1} of the openings: ${messageOf(error)}`);
    }
  });
  if (openings.length === 0) throw new Failure('bad-input', 'The file of openings is empty.');
  return openings;
}

/** A few stones scattered about a random point, which may lie near an edge. */
function scatter(random: Random, variant: Variant): Game {
  let game = newGame(variant);
  const around = (centre: number, spread: number) => Math.round(random.between(centre - spread, centre + spread));
  const middle = (game.size - 1) / 2;
  const [column, row] = [around(middle, middle - 1), around(middle, middle - 1)];
  const spread = random.between(1.5, 4.5);
  const stones = Math.floor(random.between(2, 8));
  while (game.stones.length < stones) {
    const point = { column: around(column, spread), row: around(row, spread) };
    if (isLegal(game, point)) game = play(game, point);
  }
  return game;
}

/** A random opening that a short search scores within `maxScore` of level. */
export function randomOpening(engine: Engine, random: Random, maxScore: number, variant: Variant = {}): Game {
  // The bar drops with each try, so that even an engine that finds nothing level gets an opening.
  for (let bar = maxScore; ; bar *= 1.02) {
    const game = scatter(random, variant);
    if (Math.abs(engine.glance(game).score) > 1.5 * bar) continue;
    if (Math.abs(engine.think(game, { maxNodes: JUDGING_NODES }).score) <= bar) return game;
  }
}

const LEVEL_SCORE = 120;

export const levelOpenings = (engine: Engine, random: Random, count: number, variant?: Variant): Game[] =>
  Array.from({ length: count }, () => randomOpening(engine, random, LEVEL_SCORE, variant));

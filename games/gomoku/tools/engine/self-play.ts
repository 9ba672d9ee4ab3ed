import { appendFileSync } from 'node:fs';
import { z } from 'zod';
import { type Random, seededRandom } from '../../../../lib/geometry/random.ts';
import { printPoint } from '../../rules/board.ts';
import { play } from '../../rules/game.ts';
import { Engine, readWeights } from '../../think/engine.ts';
import { pickByInstinct } from '../../think/levels.ts';
import { randomOpening } from './openings.ts';

/** A line of a self-play file: 15x15 freestyle. `best` and `scores` are the search's, for the last moves of the game. */
export const PlayedGame = z
  .object({ moves: z.array(z.string()), best: z.array(z.string()), scores: z.array(z.number()) })
  .refine(
    ({ moves, best, scores }) => best.length === scores.length && best.length <= moves.length,
    'the lists do not match',
  );
export type PlayedGame = z.infer<typeof PlayedGame>;

const MAX_OPENING_SCORE = 200;
/** Longer games are nearly all drawn, and teach little. */
const MAX_STONES = 90;
/** A search meets mostly positions that good play avoids, so the network must see some too. */
const EXPLORING_CHANCE = 0.03;
const EXPLORING_TEMPERATURE = 1.5;

function playAgainstItself(engine: Engine, random: Random, maxNodes: number): PlayedGame {
  engine.forget();
  let game = randomOpening(engine, random, MAX_OPENING_SCORE);
  const best: string[] = [];
  const scores: number[] = [];
  while (game.stones.length < MAX_STONES) {
    const { move, score, winIn } = engine.think(game, { maxNodes, inHaste: true });
    best.push(printPoint(move));
    scores.push(score);
    const explores = winIn === null && random.next() < EXPLORING_CHANCE;
    game = play(game, explores ? pickByInstinct(engine.glance(game).moves, EXPLORING_TEMPERATURE, random.next) : move);
    if (game.outcome || (winIn !== null && winIn <= 5)) break;
  }
  return { moves: game.stones.map(printPoint), best, scores };
}

export function selfPlay(file: string, options: { games: number; nodes: number; seed: number; weights?: string }) {
  const engine = new Engine(readWeights(options.weights));
  const random = seededRandom(options.seed);
  let positions = 0;
  for (let played = 0; played < options.games; played++) {
    const game = playAgainstItself(engine, random, options.nodes);
    appendFileSync(file, `${JSON.stringify(game)}\n`);
    positions += game.best.length;
  }
  return { games: options.games, positions };
}

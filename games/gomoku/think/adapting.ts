// The level that adapts. It judges its opponent from the game alone, so it needs no memory and no name.
import { clamp } from '../../../contracts/messages/geometry.ts';
import { mean } from '../../../lib/geometry/statistics.ts';
import { type Game, setUp } from '../rules/game.ts';
import { RUNGS } from '../rules/levels.ts';
import { winningChance } from '../show/commentary.ts';
import type { Engine, Limits } from './engine.ts';

const JUDGING_NODES = 800;
/** Of the opponent's latest. */
const MOVES_JUDGED = 10;
/** A mean loss of winning chance that gets the weakest rung, and the rungs for each halving of it. Tuned by matches. */
const BEGINNERS_LOSS = 0.22;
const RUNGS_PER_HALVING = 3.9;
/** Until it has seen a few moves, it takes the opponent for a middling one. */
const ASSUMED_LOSSES = [0.1];

/** The index of the rung that should give the opponent an even game from here. */
export function rungToMatch(engine: Engine, game: Game, { deadline, isCancelled }: Limits): number {
  const limits = { maxNodes: JUDGING_NODES, deadline, isCancelled };
  const { stones, toMove } = game;
  const chanceAfter = (count: number, colour = toMove) => {
    const position = setUp(stones.slice(0, count), colour, game);
    return position.outcome ? 0.5 : winningChance(engine.think(position, limits));
  };
  const losses = [...stones.entries()]
    .filter(([index, { colour }]) => colour !== toMove && stones[index - 1]?.colour === toMove)
    .slice(-MOVES_JUDGED)
    .flatMap(([index, { colour }]) => {
      const had = chanceAfter(index, colour);
      // Someone who is lost has nothing left to throw away.
      return had < 0.1 ? [] : Math.max(0, had + chanceAfter(index + 1) - 1);
    });
  const skill = RUNGS_PER_HALVING * Math.log2(BEGINNERS_LOSS / mean([...ASSUMED_LOSSES, ...losses]));
  return clamp(Math.round(skill), 0, RUNGS.length - 1);
}

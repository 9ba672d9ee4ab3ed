import { seededRandom } from '../../../../lib/geometry/random.ts';
import { STRONGEST_LEVEL } from '../../rules/board.ts';
import { Engine } from '../../think/engine.ts';
import { enginePlayer, playMatch } from './match.ts';
import { levelOpenings } from './openings.ts';

/** Plays each level against the one below it. Nodes take the place of time, so the figures repeat exactly. */
export async function ladder({ pairs, nodes, seed }: { pairs: number; nodes: number; seed: number }) {
  const random = seededRandom(seed);
  const [upper, lower] = [new Engine(), new Engine()];
  const openings = levelOpenings(upper, random, pairs);
  const playerOf = (engine: Engine, level: number) => enginePlayer(engine, level, { maxNodes: nodes }, random.next);
  const rungs = [];
  for (let level = 2; level <= STRONGEST_LEVEL; level++) {
    rungs.push({ level, ...(await playMatch([playerOf(upper, level), playerOf(lower, level - 1)], openings)) });
  }
  return rungs;
}

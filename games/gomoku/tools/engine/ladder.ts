import { seededRandom } from '../../../../lib/geometry/random.ts';
import { type LevelName, RUNGS } from '../../rules/levels.ts';
import { Engine } from '../../think/engine.ts';
import { enginePlayer, playMatch } from './match.ts';
import { levelOpenings } from './openings.ts';

interface Options {
  pairs: number;
  nodes: number;
  seed: number;
  /** The levels to measure; all by default. */
  only?: LevelName[];
  adaptive?: boolean;
}

/**
 * Plays each level against the one below it, or against the one that adapts. Nodes take the place of time, so the
 * figures repeat exactly.
 */
export async function ladder({ pairs, nodes, seed, only, adaptive }: Options) {
  const [upper, lower] = [new Engine(), new Engine()];
  const openings = levelOpenings(upper, seededRandom(seed), pairs);
  const rungs = [];
  for (const [index, level] of RUNGS.entries()) {
    const against: LevelName | undefined = adaptive ? 'adaptive' : RUNGS[index - 1];
    if (!against || only?.includes(level) === false) continue;
    const { next } = seededRandom(seed + index);
    const playerOf = (engine: Engine, name: LevelName) => enginePlayer(engine, name, { maxNodes: nodes }, next);
    rungs.push({ level, against, ...(await playMatch([playerOf(upper, level), playerOf(lower, against)], openings)) });
  }
  return rungs;
}

import type { Engine, Limits, Thought } from '../engine.ts';
import type { Game } from '../../rules/game.ts';

/** Time, or else nodes, with which the result is the same on every computer. */
export type Allowance = { budgetMs: number } | { nodes: number };

/** Shares one allowance among many searches. */
export class Purse {
  nodes = 0;
  private readonly began = performance.now();

  constructor(
    private readonly engine: Engine,
    private readonly allowance: Allowance,
    private readonly isCancelled?: () => boolean,
  ) {}

  /** From 1 down to 0. */
  get left(): number {
    const { allowance } = this;
    const spent =
      'nodes' in allowance ? this.nodes / allowance.nodes : (performance.now() - this.began) / allowance.budgetMs;
    return Math.max(0, 1 - spent);
  }

  /** `share` is of the whole allowance. */
  think(game: Game, share: number, limits: Limits = {}): Thought {
    const { allowance } = this;
    const limit =
      'nodes' in allowance
        ? { maxNodes: Math.ceil(share * allowance.nodes) + 1 }
        : { deadline: performance.now() + share * allowance.budgetMs };
    return this.thinkRegardless(game, { isCancelled: this.isCancelled, ...limits, ...limit });
  }

  /** For what must be done even if nothing is left. */
  thinkRegardless(game: Game, limits: Limits): Thought {
    const thought = this.engine.think(game, limits);
    this.nodes += thought.nodes;
    return thought;
  }
}

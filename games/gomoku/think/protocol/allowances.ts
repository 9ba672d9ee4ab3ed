// The limits that a manager has set with INFO, and the clock.
import type { Allowance } from '../coach/purse.ts';
import type { Limits } from '../engine.ts';
import { budgetFor, deadlineFor } from '../timing.ts';

const DEFAULT_TURN_MS = 5000;
/** Many short searches overrun by more than a long one does. */
const SHARE_FOR_MANY = 0.8;
/** Yixin-Board sends half a billion nodes where it means that only the time counts. */
const SLOWEST_NODES_PER_MS = 100;

export class Allowances {
  /** Since the game began, or since the manager last said how much time is left. */
  private spentMs = 0;
  /** Since the game began, unless the manager says what is left, which includes the increments. */
  private gainedMs = 0;
  private readonly numbers = new Map<string, number>();

  note(key: string, value: number): void {
    this.numbers.set(key, value);
    if (key === 'time_left') this.restart();
  }

  restart(): void {
    this.spentMs = this.gainedMs = 0;
  }

  endTurn(heardAt: number): void {
    this.spentMs += performance.now() - heardAt;
    this.gainedMs += this.limit('time_increment') ?? 0;
  }

  forOneSearch(heardAt: number): Limits & { deadline: number } {
    const { numbers } = this;
    const hasClock = numbers.get('timeout_match') !== 0;
    const leftMs = (numbers.get('time_left') ?? this.limit('timeout_match') ?? Infinity) - this.spentMs + this.gainedMs;
    const turnMs = numbers.get('timeout_turn') ?? DEFAULT_TURN_MS;
    const budgetMs = budgetFor(turnMs, hasClock ? leftMs : Infinity, this.limit('time_increment'));
    return {
      deadline: deadlineFor(heardAt, budgetMs),
      maxNodes: this.limit('max_node'),
      maxDepth: this.limit('max_depth'),
    };
  }

  /** By nodes if they surely run out before the time does. */
  forManySearches(heardAt: number, share = 1): Allowance {
    const { deadline, maxNodes = Infinity } = this.forOneSearch(heardAt);
    const budgetMs = Math.max(1, SHARE_FOR_MANY * share * (deadline - performance.now()));
    return share * maxNodes < budgetMs * SLOWEST_NODES_PER_MS ? { nodes: share * maxNodes } : { budgetMs };
  }

  /** For every limit but that of the turn, 0 means none. */
  private limit(key: string): number | undefined {
    return this.numbers.get(key)! > 0 ? this.numbers.get(key) : undefined;
  }
}

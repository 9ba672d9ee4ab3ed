import { Failure } from '../../../../contracts/messages/failure.ts';
import type { Point } from '../../../../contracts/messages/geometry.ts';
import { type Known, type Literal, not, type Rule, Search } from '../../../../lib/constraints/search.ts';
import { cellName, noSolution } from '../../rules/grid.ts';

export { type Known, type Literal, not };
export type Values = (literal: Literal) => boolean;

export const TRUE: Literal = 0;
export const FALSE: Literal = not(TRUE);

/** The literals that a player's marks stand for, and where each is marked. */
export type Markable = [literals: readonly Literal[], placeOf: (index: number) => Point];

let watcher: ((model: Model, markable: Markable) => void) | undefined;

/** Runs a solver, and shows `watch` its model just before the search. That is how any puzzle gives hints. */
export function watching<Result>(watch: typeof watcher, run: () => Result): Result {
  watcher = watch;
  try {
    return run();
  } finally {
    watcher = undefined;
  }
}

/** A puzzle's rules, stated over yes-or-no variables. */
export class Model {
  /** A solver must then leave every conclusion to the model. */
  readonly isForHint = watcher !== undefined;
  private markable?: () => Markable;
  private readonly search: Search;
  private readonly lazyRules: ((isTrue: Values) => boolean)[] = [];

  constructor(readonly checkTime: () => void) {
    this.search = new Search(checkTime);
    this.some([this.variable()]);
  }

  variable(firstGuess = false): Literal {
    return this.search.variable(firstGuess);
  }

  some(literals: readonly Literal[]): void {
    this.search.addClause(literals);
  }

  /** If all of the `conditions` hold, some of the `consequences` does. */
  implies(conditions: readonly Literal[], consequences: readonly Literal[]): void {
    this.search.addClause(consequences, conditions);
  }

  atMost(count: number, literals: readonly Literal[]): void {
    this.search.addLimit(literals, count);
  }

  exactly(count: number, literals: readonly Literal[]): void {
    this.atMost(count, literals);
    this.search.addLimit(literals, literals.length - count, false);
  }

  /** A variable that is true when both are. */
  both(one: Literal, other: Literal): Literal {
    const result = this.variable();
    this.implies([one, other], [result]);
    this.implies([result], [one]);
    this.implies([result], [other]);
    return result;
  }

  /** A variable that is true when just one of the two is. */
  differ(one: Literal, other: Literal): Literal {
    const result = this.variable();
    this.implies([result], [one, other]);
    this.implies([one], [result, other]);
    this.implies([other], [result, one]);
    this.implies([result, one, other], []);
    return result;
  }

  /** For a rule too large to state ahead. `holds` judges each candidate; to refuse one, it adds what that one breaks. */
  lazily(holds: (isTrue: Values) => boolean): void {
    this.lazyRules.push(holds);
  }

  /** For a rule that can draw conclusions from a puzzle that is partly filled in. */
  eagerly(rule: Rule): void {
    this.search.addRule(rule);
  }

  /** For hints, where a player marks something else than the `answers` of `onlySolution`. */
  markedAs(markable: () => Markable): void {
    this.markable ??= markable;
  }

  follows(supposed?: Literal): Literal[] | undefined {
    return this.search.follows(supposed);
  }

  /** For a puzzle whose app deals some with several solutions, and accepts any. */
  anySolution(): Values {
    if (this.markable) watcher?.(this, this.markable());
    const isTrue = this.solution();
    if (isTrue) return isTrue;
    throw noSolution('its clues contradict each other');
  }

  /** The only solution. Two count as different when one of `answers` differs, and `placeOf` tells where that one is. */
  onlySolution(answers: readonly Literal[], placeOf: (index: number) => Point, missing = 'a clue'): Values {
    this.markedAs(() => [answers, placeOf]);
    const isTrue = this.anySolution();
    this.some(answers.map((answer) => (isTrue(answer) ? not(answer) : answer)));
    const another = this.solution();
    if (!another) return isTrue;
    const place = cellName(placeOf(answers.findIndex((answer) => isTrue(answer) !== another(answer))));
    throw new Failure(
      'several-solutions',
      `The puzzle has more than one solution: two differ at ${place}, so ${missing} is missing.`,
    );
  }

  solution(): Values | undefined {
    for (;;) {
      this.checkTime();
      const isTrue = this.search.solve();
      if (!isTrue || this.lazyRules.filter((holds) => !holds(isTrue)).length === 0) return isTrue;
    }
  }
}

/** Twice a variable's number, and one more for its negation. */
export type Literal = number;
export const not = (literal: Literal): Literal => literal ^ 1;
export const variableOf = (literal: Literal): number => literal >> 1;

/** Literals that cannot all be false. */
export type Clause = readonly Literal[];

/** Where a stored clause begins, the complement of where a limit does, or a clause that is not stored. */
export type Reason = number | Clause;

export const NO = -1;
export const OPEN = 0;
export const YES = 1;
/** In a list that is linked by indices. */
export const END = -1;

/** The literals that are true so far, in the order in which they became so. */
export class Trail {
  readonly literals: Literal[] = [];
  /** Where each guess lies among them. */
  readonly guessesAt: number[] = [];
  /** By literal. */
  readonly value: number[] = [];
  /** By variable: how many guesses came before its value, and what gave it that. */
  readonly level: number[] = [];
  readonly reason: (Reason | undefined)[] = [];

  addVariable(): void {
    this.value.push(OPEN, OPEN);
    this.level.push(0);
    this.reason.push(undefined);
  }

  assign(literal: Literal, reason?: Reason): void {
    this.value[literal] = YES;
    this.value[not(literal)] = NO;
    this.level[variableOf(literal)] = this.guessesAt.length;
    this.reason[variableOf(literal)] = reason;
    this.literals.push(literal);
  }

  guess(literal: Literal): void {
    this.guessesAt.push(this.literals.length);
    this.assign(literal);
  }

  undoLast(): Literal {
    const literal = this.literals.pop()!;
    this.value[literal] = this.value[not(literal)] = OPEN;
    return literal;
  }
}

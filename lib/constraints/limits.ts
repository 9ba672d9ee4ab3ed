import { type Clause, END, type Literal, not, OPEN, type Trail, YES } from './trail.ts';

/** A record is its length, how many more of its literals may be true, and then its literals. */
const ROOM = 1;
const LITERALS = 2;

/** Rules that at most so many of some literals are true. Like clauses, they lie in one array. */
export class Limits {
  private readonly records: number[] = [];
  /** Pairs: the start of a limit that a literal is in, and the literal's next such pair. */
  private readonly uses: number[] = [];
  /** By literal. */
  private readonly firstUse: number[] = [];

  constructor(private readonly trail: Trail) {}

  addVariable(): void {
    this.firstUse.push(END, END);
  }

  /** On the first `length` literals, all of them open. */
  add(literals: readonly Literal[], length: number, most: number): void {
    const { records, uses, firstUse } = this;
    const start = records.length;
    records.push(length, most);
    for (let at = 0; at < length; at++) {
      const literal = literals[at]!;
      records.push(literal);
      firstUse[literal] = uses.push(start, firstUse[literal]!) - 2;
    }
  }

  /** Counts a literal that has become true and draws the conclusions, or finds a clause that is false. */
  visit(satisfied: Literal): Clause | undefined {
    const { records, uses, trail } = this;
    let broken = END;
    for (let use = this.firstUse[satisfied]!; use !== END; use = uses[use + 1]!) {
      const start = uses[use]!;
      const room = --records[start + ROOM]!;
      if (room < 0) broken = start;
      if (room > 0 || broken !== END) continue;
      for (let at = start + LITERALS, end = at + records[start]!; at < end; at++) {
        if (trail.value[records[at]!] === OPEN) trail.assign(not(records[at]!), ~start);
      }
    }
    return broken === END ? undefined : this.causesOf(broken);
  }

  /** Takes back a visit. */
  unvisit(literal: Literal): void {
    const { records, uses } = this;
    for (let use = this.firstUse[literal]!; use !== END; use = uses[use + 1]!) records[uses[use]! + ROOM]!++;
  }

  /** The negations of its true literals. None can have become true since it was full, so this can wait until needed. */
  causesOf(start: number): Literal[] {
    const { records, trail } = this;
    const causes: Literal[] = [];
    for (let at = start + LITERALS, end = at + records[start]!; at < end; at++) {
      if (trail.value[records[at]!] === YES) causes.push(not(records[at]!));
    }
    return causes;
  }
}

import { Activity } from './activity.ts';

/** Twice a variable's number, and one more for its negation. */
export type Literal = number;
export const not = (literal: Literal): Literal => literal ^ 1;
const variableOf = (literal: Literal) => literal >> 1;

/** Literals that cannot all be false. The first two of a stored clause are the watched ones. */
type Clause = Literal[];

/** Undefined for a literal that is still open. */
export type Known = (literal: Literal) => boolean | undefined;

/**
 * Asked whenever nothing else follows. It gives clauses that every solution satisfies; those count in which all
 * literals are false, or all but one. Once nothing is open, it must give a false one if it is broken.
 */
export type Rule = (valueOf: Known) => Iterable<readonly Literal[]>;

interface Limit {
  literals: readonly Literal[];
  most: number;
}

const [NO, OPEN, YES] = [-1, 0, 1];
const FIRST_RESTART = 100;
const RESTART_GROWTH = 1.2;
const KEPT_LESSONS = 4000;
/** Between two looks at the clock; about a millisecond. */
const STEPS_PER_LOOK = 1024;

/** Conflict-driven clause learning, over clauses and "at most k of these". Both can be added between searches. */
export class Search {
  // By literal.
  private readonly value: number[] = [];
  private readonly watchers: Clause[][] = [];
  private readonly limits: Limit[][] = [];
  // By variable.
  private readonly level: number[] = [];
  private readonly reason: (Clause | undefined)[] = [];
  private readonly lastTried: Literal[] = [];
  private readonly isSeen: boolean[] = [];

  private readonly rules: Rule[] = [];
  private readonly activity = new Activity();
  private readonly trail: Literal[] = [];
  private readonly guessesAt: number[] = [];
  private propagated = 0;
  private lessons: Clause[] = [];
  private isContradictory = false;
  private steps = 0;

  constructor(private readonly checkTime: () => void) {}

  variable(firstGuess: boolean): Literal {
    this.step();
    const literal = this.value.length;
    this.value.push(OPEN, OPEN);
    this.watchers.push([], []);
    this.limits.push([], []);
    this.level.push(0);
    this.reason.push(undefined);
    this.isSeen.push(false);
    this.lastTried.push(firstGuess ? literal : not(literal));
    this.activity.add(variableOf(literal));
    return literal;
  }

  addClause(literals: readonly Literal[]): void {
    this.step();
    this.backtrack(0);
    const open: Literal[] = [];
    for (const literal of literals) {
      if (this.value[literal] === YES) return;
      if (this.value[literal] === OPEN && !open.includes(literal)) open.push(literal);
    }
    if (open.length === 0) this.isContradictory = true;
    else if (open.length === 1) this.assign(open[0]!, undefined);
    else this.watch(open);
  }

  /** No variable may be in it twice, unless its value is known. */
  addLimit(literals: readonly Literal[], atMost: number): void {
    this.step();
    this.backtrack(0);
    const open = literals.filter((literal) => this.value[literal] === OPEN);
    const most = atMost - literals.filter((literal) => this.value[literal] === YES).length;
    if (most < 0) this.isContradictory = true;
    else if (most === 0) for (const literal of open) this.addClause([not(literal)]);
    else if (most === open.length - 1) this.addClause(open.map(not));
    else if (most < open.length) {
      const limit = { literals: open, most };
      for (const literal of open) this.limits[literal]!.push(limit);
    }
  }

  addRule(rule: Rule): void {
    this.rules.push(rule);
  }

  /** Values that satisfy everything so far, if there are any. */
  solve(): ((literal: Literal) => boolean) | undefined {
    for (let patience = FIRST_RESTART, conflicts = 0; !this.isContradictory;) {
      const conflict = this.propagate();
      if (conflict) {
        this.checkTime();
        if (this.guessesAt.length === 0) this.isContradictory = true;
        else this.learn(conflict);
        conflicts++;
      } else if (conflicts > patience) {
        [conflicts, patience] = [0, patience * RESTART_GROWTH];
        this.backtrack(0);
        this.forget();
      } else if (!this.guess()) {
        const values = [...this.value];
        return (literal) => values[literal] === YES;
      }
    }
    return undefined;
  }

  /** What is true without any guess if `supposed` is, in the order in which it follows. Undefined if that cannot be. */
  follows(supposed?: Literal): Literal[] | undefined {
    this.backtrack(0);
    if (this.isContradictory || this.propagate()) this.isContradictory = true;
    if (this.isContradictory || (supposed !== undefined && this.value[supposed] === NO)) return undefined;
    if (supposed === undefined || this.value[supposed] === YES) return [...this.trail];
    this.guessesAt.push(this.trail.length);
    this.assign(supposed, undefined);
    const followed = this.propagate() ? undefined : [...this.trail];
    this.backtrack(0);
    return followed;
  }

  /** A large puzzle can take seconds to state, or to fill in, without any conflict. */
  private step(): void {
    if (++this.steps % STEPS_PER_LOOK === 0) this.checkTime();
  }

  private guess(): boolean {
    for (let variable = this.activity.pop(); variable !== undefined; variable = this.activity.pop()) {
      if (this.value[2 * variable] !== OPEN) continue;
      this.guessesAt.push(this.trail.length);
      this.assign(this.lastTried[variable]!, undefined);
      return true;
    }
    return false;
  }

  private assign(literal: Literal, reason: Clause | undefined): void {
    this.value[literal] = YES;
    this.value[not(literal)] = NO;
    this.level[variableOf(literal)] = this.guessesAt.length;
    this.reason[variableOf(literal)] = reason;
    this.trail.push(literal);
  }

  private backtrack(level: number): void {
    if (this.guessesAt.length <= level) return;
    this.propagated = this.guessesAt[level]!;
    this.guessesAt.length = level;
    while (this.trail.length > this.propagated) {
      const literal = this.trail.pop()!;
      this.value[literal] = this.value[not(literal)] = OPEN;
      this.lastTried[variableOf(literal)] = literal;
      this.activity.restore(variableOf(literal));
    }
  }

  private watch(clause: Clause): void {
    this.watchers[clause[0]!]!.push(clause);
    this.watchers[clause[1]!]!.push(clause);
  }

  /** Draws every direct conclusion, or returns a clause that is false. */
  private propagate(): Clause | undefined {
    do {
      while (this.propagated < this.trail.length) {
        this.step();
        const literal = this.trail[this.propagated++]!;
        const conflict = this.visitWatchers(not(literal)) ?? this.visitLimits(literal);
        if (conflict) return conflict;
      }
      const broken = this.askRules();
      if (broken) return broken;
    } while (this.propagated < this.trail.length);
    return undefined;
  }

  private readonly known: Known = (literal) => (this.value[literal] === OPEN ? undefined : this.value[literal] === YES);

  /** Stops after the first rule that concludes something, since clauses are cheaper to follow. */
  private askRules(): Clause | undefined {
    const { value } = this;
    for (const rule of this.rules) {
      this.checkTime();
      for (const clause of rule(this.known)) {
        const left = clause.find((literal) => value[literal] !== NO);
        if (left === undefined) {
          // A rule may notice late what earlier guesses had already broken.
          this.backtrack(clause.reduce((latest, literal) => Math.max(latest, this.level[variableOf(literal)]!), 0));
          return [...clause];
        }
        if (value[left] === OPEN && clause.every((literal) => literal === left || value[literal] === NO))
          this.assign(left, [...clause]);
      }
      if (this.propagated < this.trail.length) break;
    }
    return undefined;
  }

  private visitWatchers(falsified: Literal): Clause | undefined {
    const { value, watchers } = this;
    const clauses = watchers[falsified]!;
    for (let at = clauses.length - 1; at >= 0; at--) {
      const clause = clauses[at]!;
      const other = clause[0] === falsified ? clause[1]! : clause[0]!;
      if (value[other] === YES) continue;
      let spare = 2;
      while (spare < clause.length && value[clause[spare]!] === NO) spare++;
      if (spare < clause.length) {
        clause[0] = other;
        clause[1] = clause[spare]!;
        clause[spare] = falsified;
        watchers[clause[1]]!.push(clause);
        clauses[at] = clauses[clauses.length - 1]!;
        clauses.pop();
      } else if (value[other] === NO) return clause;
      else this.assign(other, clause);
    }
    return undefined;
  }

  private visitLimits(satisfied: Literal): Clause | undefined {
    const { value } = this;
    for (const { literals, most } of this.limits[satisfied]!) {
      let count = 0;
      for (const literal of literals) if (value[literal] === YES) count++;
      if (count < most) continue;
      const because: Clause = [];
      for (const literal of literals) if (value[literal] === YES) because.push(not(literal));
      if (count > most) return because;
      for (const literal of literals) if (value[literal] === OPEN) this.assign(not(literal), because);
    }
    return undefined;
  }

  /** Traces the conflict back to one literal of the latest guess's level, and goes back to where that one follows. */
  private learn(conflict: Clause): void {
    const { level, isSeen, trail } = this;
    const [earlier, seen]: [Literal[], number[]] = [[], []];
    let at = trail.length;
    for (let clause = conflict, pending = 0; ; clause = this.reason[variableOf(trail[at]!)]!) {
      for (const literal of clause) {
        const variable = variableOf(literal);
        if (isSeen[variable] || level[variable] === 0) continue;
        isSeen[variable] = true;
        seen.push(variable);
        this.activity.bump(variable);
        if (level[variable] === this.guessesAt.length) pending++;
        else earlier.push(literal);
      }
      do at--;
      while (!isSeen[variableOf(trail[at]!)]);
      if (--pending === 0) break;
    }

    const levelOf = (literal: Literal) => level[variableOf(literal)]!;
    const isImplied = (literal: Literal) =>
      this.reason[variableOf(literal)]?.every((cause) => isSeen[variableOf(cause)] || levelOf(cause) === 0);
    const needed = earlier.filter((literal) => !isImplied(literal)).sort((a, b) => levelOf(b) - levelOf(a));
    const lesson = [not(trail[at]!), ...needed];
    for (const variable of seen) isSeen[variable] = false;
    this.backtrack(needed.length > 0 ? levelOf(needed[0]!) : 0);
    this.assign(lesson[0]!, lesson);
    this.activity.decay();
    if (needed.length === 0) return;
    this.watch(lesson);
    this.lessons.push(lesson);
  }

  /** Long lessons cost the most to watch, and seldom apply. */
  private forget(): void {
    if (this.lessons.length < 2 * KEPT_LESSONS) return;
    const dropped = new Set(this.lessons.sort((a, b) => a.length - b.length).splice(KEPT_LESSONS));
    this.watchers.forEach((clauses, literal) => (this.watchers[literal] = clauses.filter((c) => !dropped.has(c))));
  }
}

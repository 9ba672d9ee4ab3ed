import { Activity } from './activity.ts';
import { Clauses } from './clauses.ts';
import { Limits } from './limits.ts';
import { type Clause, type Literal, NO, not, OPEN, Trail, variableOf, YES } from './trail.ts';

export { type Literal, not };

/** Undefined for a literal that is still open. */
export type Known = (literal: Literal) => boolean | undefined;

/**
 * Asked whenever nothing else follows. It gives clauses that every solution satisfies, and does not change them later;
 * those count in which all literals are false, or all but one. Once nothing is open, it must give a false one if it is broken.
 */
export type Rule = (valueOf: Known) => Iterable<Clause>;

const FIRST_RESTART = 100;
const RESTART_GROWTH = 1.2;
/** Between two looks at the clock; less than a millisecond. */
const STEPS_PER_LOOK = 1024;
const NONE: Clause = [];

/** Conflict-driven clause learning, over clauses and "at most k of these". Both can be added between searches. */
export class Search {
  private readonly trail = new Trail();
  private readonly clauses = new Clauses(this.trail);
  private readonly limits = new Limits(this.trail);
  private readonly rules: Rule[] = [];
  private readonly activity = new Activity();
  /** By variable. */
  private readonly lastTried: Literal[] = [];
  /** By literal: the step in which it was last met. */
  private readonly metAt: number[] = [];
  /** Room for the open literals of what is being added. */
  private readonly open: Literal[] = [];
  private propagated = 0;
  private lessons: number[] = [];
  private isContradictory = false;
  private steps = 0;

  constructor(
    private readonly checkTime: () => void,
    private readonly keptLessons = 4000,
  ) {}

  variable(firstGuess: boolean): Literal {
    this.step();
    const literal = this.trail.value.length;
    this.trail.addVariable();
    this.clauses.addVariable();
    this.limits.addVariable();
    this.metAt.push(0, 0);
    this.lastTried.push(firstGuess ? literal : not(literal));
    return literal;
  }

  /** Some of the `literals` is true, or some of the `conditions` false. */
  addClause(literals: Clause, conditions: readonly Literal[] = NONE): void {
    const now = this.step();
    this.backtrack(0);
    const { open, metAt, trail } = this;
    let length = 0;
    for (let at = -conditions.length; at < literals.length; at++) {
      const literal = at < 0 ? not(conditions[at + conditions.length]!) : literals[at]!;
      if (trail.value[literal] === YES || metAt[not(literal)] === now) return;
      if (trail.value[literal] === OPEN && metAt[literal] !== now) metAt[(open[length++] = literal)] = now;
    }
    if (length === 0) this.isContradictory = true;
    else if (length === 1) trail.assign(open[0]!);
    else this.clauses.add(open, length);
  }

  /** At most so many of the literals have this `truth`. No variable may be in it twice, unless its value is known. */
  addLimit(literals: readonly Literal[], atMost: number, truth = true): void {
    this.step();
    this.backtrack(0);
    const { open, trail } = this;
    let length = 0;
    let most = atMost;
    for (const given of literals) {
      const literal = truth ? given : not(given);
      if (trail.value[literal] === YES) most--;
      else if (trail.value[literal] === OPEN) open[length++] = literal;
    }
    if (most < 0) this.isContradictory = true;
    else if (most === 0) for (let at = 0; at < length; at++) trail.assign(not(open[at]!));
    else if (most === length - 1) {
      for (let at = 0; at < length; at++) open[at] = not(open[at]!);
      this.clauses.add(open, length);
    } else if (most < length) this.limits.add(open, length, most);
  }

  addRule(rule: Rule): void {
    this.rules.push(rule);
  }

  /** Values that satisfy everything so far, if there are any. */
  solve(): ((literal: Literal) => boolean) | undefined {
    const { trail } = this;
    for (let patience = FIRST_RESTART, conflicts = 0; !this.isContradictory;) {
      const conflict = this.propagate();
      if (conflict) {
        this.checkTime();
        if (trail.guessesAt.length === 0) this.isContradictory = true;
        else this.learn(conflict);
        conflicts++;
      } else if (trail.literals.length === trail.level.length) {
        const values = trail.value.slice();
        return (literal) => values[literal] === YES;
      } else if (conflicts > patience) {
        [conflicts, patience] = [0, patience * RESTART_GROWTH];
        this.backtrack(0);
        this.forget();
      } else this.guess();
    }
    return undefined;
  }

  /** What is true without any guess if `supposed` is, in the order in which it follows. Undefined if that cannot be. */
  follows(supposed?: Literal): Literal[] | undefined {
    const { trail } = this;
    this.backtrack(0);
    if (this.isContradictory || this.propagate()) this.isContradictory = true;
    if (this.isContradictory || (supposed !== undefined && trail.value[supposed] === NO)) return undefined;
    if (supposed === undefined || trail.value[supposed] === YES) return [...trail.literals];
    trail.guess(supposed);
    const followed = this.propagate() ? undefined : [...trail.literals];
    this.backtrack(0);
    return followed;
  }

  /** A large puzzle can take seconds to state, or to fill in, without any conflict. */
  private step(): number {
    if (++this.steps % STEPS_PER_LOOK === 0) this.checkTime();
    return this.steps;
  }

  private guess(): void {
    const { activity, trail } = this;
    // Many puzzles need no guess, and the others have by now lost most of their variables.
    for (let variable = activity.size; variable < trail.level.length; variable++) {
      activity.add();
      if (trail.value[2 * variable] === OPEN) activity.restore(variable);
    }
    let variable = activity.pop();
    while (trail.value[2 * variable] !== OPEN) variable = activity.pop();
    trail.guess(this.lastTried[variable]!);
  }

  private backtrack(level: number): void {
    const { trail, activity } = this;
    if (trail.guessesAt.length <= level) return;
    const kept = trail.guessesAt[level]!;
    trail.guessesAt.length = level;
    while (this.propagated > kept) this.limits.unvisit(trail.literals[--this.propagated]!);
    while (trail.literals.length > kept) {
      const literal = trail.undoLast();
      this.lastTried[variableOf(literal)] = literal;
      if (variableOf(literal) < activity.size) activity.restore(variableOf(literal));
    }
  }

  /** Draws every direct conclusion, or returns a clause that is false. */
  private propagate(): Clause | undefined {
    const { literals } = this.trail;
    do {
      while (this.propagated < literals.length) {
        this.step();
        const literal = literals[this.propagated++]!;
        const conflict = this.limits.visit(literal) ?? this.clauses.visit(not(literal));
        if (conflict) return conflict;
      }
      const broken = this.askRules();
      if (broken) return broken;
    } while (this.propagated < literals.length);
    return undefined;
  }

  private readonly known: Known = (literal) => {
    const value = this.trail.value[literal];
    return value === OPEN ? undefined : value === YES;
  };

  /** Stops after the first rule that concludes something, since clauses are cheaper to follow. */
  private askRules(): Clause | undefined {
    const { trail } = this;
    const { value, level } = trail;
    for (const rule of this.rules) {
      this.checkTime();
      for (const clause of rule(this.known)) {
        const left = clause.find((literal) => value[literal] !== NO);
        if (left === undefined) {
          // A rule may notice late what earlier guesses had already broken.
          this.backtrack(clause.reduce((latest, literal) => Math.max(latest, level[variableOf(literal)]!), 0));
          return clause;
        }
        if (value[left] === OPEN && clause.every((literal) => literal === left || value[literal] === NO))
          trail.assign(left, clause);
      }
      if (this.propagated < trail.literals.length) break;
    }
    return undefined;
  }

  /** The false literals that made this one's variable what it is, perhaps with its own; nothing for a guess. */
  private causesOf(literal: Literal): Clause | undefined {
    const reason = this.trail.reason[variableOf(literal)];
    if (typeof reason !== 'number') return reason;
    return reason < 0 ? this.limits.causesOf(~reason) : this.clauses.literalsOf(reason);
  }

  /** Traces the conflict back to one literal of the latest guess's level, and goes back to where that one follows. */
  private learn(conflict: Clause): void {
    const { metAt, trail } = this;
    const now = this.step();
    const levelOf = (literal: Literal) => trail.level[variableOf(literal)]!;
    const isSettled = (literal: Literal) => metAt[literal & ~1] === now || levelOf(literal) === 0;
    const earlier: Literal[] = [];
    let at = trail.literals.length;
    for (let clause = conflict, pending = 0; ; clause = this.causesOf(trail.literals[at]!)!) {
      for (const literal of clause) {
        if (isSettled(literal)) continue;
        metAt[literal & ~1] = now;
        this.activity.bump(variableOf(literal));
        if (levelOf(literal) === trail.guessesAt.length) pending++;
        else earlier.push(literal);
      }
      do at--;
      while (metAt[trail.literals[at]! & ~1] !== now);
      if (--pending === 0) break;
    }

    const needed = earlier.filter((literal) => !this.causesOf(literal)?.every(isSettled));
    const lesson = [not(trail.literals[at]!), ...needed.sort((a, b) => levelOf(b) - levelOf(a))];
    this.backtrack(needed.length > 0 ? levelOf(needed[0]!) : 0);
    trail.assign(lesson[0]!, lesson);
    this.activity.decay();
    if (needed.length > 0) this.lessons.push(this.clauses.add(lesson));
  }

  /** Long lessons cost the most to watch, and seldom apply. */
  private forget(): void {
    const { lessons, clauses } = this;
    if (lessons.length < 2 * this.keptLessons) return;
    lessons.sort((a, b) => clauses.lengthOf(a) - clauses.lengthOf(b));
    const moved = clauses.drop(new Set(lessons.splice(this.keptLessons)));
    this.lessons = lessons.map((lesson) => moved.get(lesson)!);
  }
}

import type { GridSize } from '../../../../contracts/pictures/grid-size.ts';
import { symbolOf } from '../../rules/digits.ts';
import { cellsOf, columnsOf, rowsOf } from '../../rules/grid.ts';
import { onlyValues } from './cell-values.ts';
import { FALSE, type Literal, type Model, TRUE } from './model.ts';

/** A square of digits from 1 to its side, each once in every row and column, and in every one of `houses`. */
export class DigitGrid {
  /** By cell, then by digit less one. */
  private readonly holds: Literal[][];
  private readonly digits: number[];

  constructor(
    private readonly model: Model,
    private readonly size: GridSize,
    houses: number[][] = [],
    clues: (number | null)[] = [],
  ) {
    const allHouses = [...rowsOf(size), ...columnsOf(size), ...houses];
    const taken = cellsOf(size).map(() => 0);
    for (const house of allHouses) {
      const given = house.reduce((set, cell) => set | (clues[cell] ? 1 << clues[cell] : 0), 0);
      for (const cell of house) taken[cell]! |= given;
    }
    this.digits = Array.from({ length: size.width }, (_, at) => at + 1);
    this.holds = taken.map((set, cell) =>
      this.digits.map((digit) =>
        clues[cell] === digit ? TRUE : clues[cell] || set & (1 << digit) ? FALSE : model.variable(),
      ),
    );
    for (const choices of this.holds) model.exactly(1, choices);
    for (const house of allHouses) for (const places of this.placesIn(house)) model.exactly(1, places);
  }

  differ(cells: number[]): void {
    for (const places of this.placesIn(cells)) this.model.atMost(1, places);
  }

  /** The digits of two cells are such as `allows` accepts. */
  relate([one, other]: number[], allows: (first: number, second: number) => boolean): void {
    const [firsts, seconds] = [this.holds[one!]!, this.holds[other!]!];
    firsts.forEach((first, a) =>
      this.model.implies(
        [first],
        seconds.filter((_, b) => allows(a + 1, b + 1)),
      ),
    );
    seconds.forEach((second, b) =>
      this.model.implies(
        [second],
        firsts.filter((_, a) => allows(a + 1, b + 1)),
      ),
    );
  }

  /**
   * Folding the cells' digits with `step`, from 0, ends in a total that `isGoal`. `step` gives undefined for a dead
   * end. Each total on the way has a variable, so a large cage needs no list of its combinations.
   */
  fold(
    cells: number[],
    step: (total: number, digit: number) => number | undefined,
    isGoal: (total: number) => boolean,
  ) {
    const { model, digits } = this;
    const reachable = [[0]];
    for (const at of cells.keys()) {
      model.checkTime();
      const totals = new Set<number>();
      for (const total of reachable[at]!) {
        for (const digit of digits) {
          const next = step(total, digit);
          if (next !== undefined) totals.add(next);
        }
      }
      reachable.push([...totals]);
    }

    const goals = reachable.pop()!.filter(isGoal);
    let after = new Map<number | undefined, Literal>(goals.map((total) => [total, TRUE]));
    for (const cell of cells.toReversed()) {
      const alive = reachable.pop()!.filter((total) => digits.some((digit) => after.has(step(total, digit))));
      const before = new Map(alive.map((total) => [total, alive.length === 1 ? TRUE : model.variable()]));
      const holds = this.holds[cell]!;
      const allowed: Move[] = [];
      for (const [total, from] of before) {
        holds.forEach((digit, at) => {
          const to = after.get(step(total, at + 1));
          if (to === undefined) return;
          allowed.push({ from, digit, to });
          model.implies([from, digit], [to]);
        });
      }
      model.exactly(1, [...before.values()]);
      // Each literal needs a move. That rules out all others, and lets conclusions flow in every direction.
      const support = (literals: Iterable<Literal>, role: keyof Move) => {
        for (const literal of literals) {
          model.checkTime();
          const ways = allowed.filter((move) => move[role] === literal);
          for (const other of ROLES)
            if (other !== role)
              model.implies(
                [literal],
                ways.map((move) => move[other]),
              );
        }
      };
      support(before.values(), 'from');
      support(holds, 'digit');
      support(new Set(after.values()), 'to');
      after = before;
    }
  }

  /** Each cell's symbol. */
  onlySolution(symbols = this.digits.map(symbolOf)): string[] {
    return onlyValues(this.model, this.size, this.holds, symbols);
  }

  private placesIn(cells: number[]): Literal[][] {
    return this.digits.map((digit) => cells.map((cell) => this.holds[cell]![digit - 1]!));
  }
}

const ROLES = ['from', 'digit', 'to'] as const;
/** From one total to the next, by a digit. */
type Move = Record<(typeof ROLES)[number], Literal>;

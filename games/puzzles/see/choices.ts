import type { Point } from '../../../contracts/messages/geometry.ts';
import { choice, type Choice } from '../../../lib/imaging/grid/choice.ts';
import { SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import { EMPTY } from '../rules/grid.ts';

export const certain = (place: Point, value: string): Choice => choice(place, [[value, 0]]);

/** From weights in proportion to the probabilities. Those of one value add up. */
export function weighed(place: Point, weights: (readonly [value: string, weight: number])[]): Choice {
  const sums = new Map<string, number>();
  for (const [value, weight] of weights) sums.set(value, (sums.get(value) ?? 0) + weight);
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  return choice(
    place,
    [...sums].map(([value, weight]) => [value, Math.log(total / weight)]),
  );
}

/** A number that cannot be read, which makes the reader try the grid on its other sides. */
export const illegible = (place: Point): Choice =>
  weighed(place, [
    [SOMETHING_ELSE, 9],
    ['1', 1],
    ['2', 1],
  ]);

export const costOf = ({ options }: Choice, value: string): number =>
  options.find((option) => option.value === value)?.cost ?? Infinity;

export const oddsOf = (some: Choice, value: string): number => Math.exp(-costOf(some, value));

/** With each value renamed. One that is given no name is ruled out. */
export const renamed = ({ place, options }: Choice, nameOf: (value: string) => string | undefined): Choice =>
  weighed(
    place,
    options.flatMap(({ value, cost }) => {
      const name = value === SOMETHING_ELSE ? value : nameOf(value);
      return name === undefined ? [] : [[name, Math.exp(-cost)] as const];
    }),
  );

/** Among the game's own values alone. */
export const ownOf = ({ place, options }: Choice): Choice => ({
  place,
  options: options.filter(({ value }) => value !== SOMETHING_ELSE) as Choice['options'],
});

/** The column and row that a place lies in. */
export const cellOf = ([x, y]: Point): Point => [Math.floor(x), Math.floor(y)];

export interface Variation {
  cost: number;
  /** By the index of the choice. */
  changes: Map<number, string>;
}

/** The likeliest ways to depart from the best options, none costing more than `limit`. */
export function variationsOf(choices: Choice[], limit: number, most: number): Variation[] {
  let kept: Variation[] = [{ cost: 0, changes: new Map() }];
  choices.forEach(({ options: [best, ...others] }, index) => {
    const changed = others
      .filter((other) => other.cost - best.cost <= limit)
      .flatMap(({ value, cost: own }) =>
        kept.map(({ cost, changes }) => ({
          cost: cost + own - best.cost,
          changes: new Map(changes).set(index, value),
        })),
      );
    kept = [...kept, ...changed.filter(({ cost }) => cost <= limit)].sort((a, b) => a.cost - b.cost).slice(0, most + 1);
  });
  return kept.slice(1);
}

/** With every class but these taken for nothing. */
export const only = (choices: Choice[], ...kept: string[]): Choice[] =>
  choices.map((one) => renamed(one, (value) => (kept.includes(value) ? value : EMPTY)));

/** For a clue that is a number, a letter or nothing. */
export const toValue = (clue: number | string | null): string => String(clue ?? EMPTY);

export const toNumber = (value: string): number | null => (value === EMPTY ? null : Number(value));

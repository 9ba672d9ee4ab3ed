import { clamp, type Point } from '../../../../contracts/messages/geometry.ts';
import { EMPTY } from '../../rules/grid.ts';

export interface Option {
  value: string;
  /** The negative logarithm of its odds. */
  cost: number;
}

/** What one cell, edge or dot may be, likeliest first. If even that is costly, it looks like nothing known. */
export interface Choice {
  /** In grid units. */
  place: Point;
  options: [Option, ...Option[]];
}

/** The cost from which even a best option is no reading. */
export const UNREADABLE = 5.5;

export function choice(place: Point, costs: Iterable<readonly [value: string, cost: number]>): Choice {
  const options = [...costs].map(([value, cost]) => ({ value, cost })).sort((a, b) => a.cost - b.cost);
  return { place, options: options as Choice['options'] };
}

export const certain = (place: Point, value = EMPTY): Choice => choice(place, [[value, 0]]);

/** The cost of a claim, given the logarithm of the odds in its favour. */
export const costOf = (evidence: number): number => Math.log1p(Math.exp(-clamp(evidence, -30, 30)));

/** The first value whose evidence is positive, and else nothing. */
export function firstOf(place: Point, evidence: [value: string, evidence: number][]): Choice {
  let passed = 0;
  const costs = evidence.map(([value, odds]) => {
    const cost = passed + costOf(odds);
    passed += costOf(-odds);
    return [value, cost] as const;
  });
  return choice(place, [...costs, [EMPTY, passed]]);
}

export const likeliest = ({ options }: Choice): string => options[0].value;

/** How much likelier the best option is than the next. */
export const marginOf = ({ options: [best, next] }: Choice): number => (next?.cost ?? Infinity) - best.cost;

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

import type { Point } from '../../../contracts/messages/geometry.ts';

export interface Option {
  value: string;
  /** The negative logarithm of its probability. */
  cost: number;
}

/** What one place may hold, likeliest first. */
export interface Choice {
  /** In grid units. */
  place: Point;
  options: [Option, ...Option[]];
}

export function choice(place: Point, costs: Iterable<readonly [value: string, cost: number]>): Choice {
  const options = [...costs].map(([value, cost]) => ({ value, cost })).sort((a, b) => a.cost - b.cost);
  return { place, options: options as Choice['options'] };
}

export const likeliest = ({ options }: Choice): string => options[0].value;

export const confidenceOf = ({ options }: Choice): number => Math.exp(-options[0].cost);

/** How much likelier the best option is than the next. */
export const marginOf = ({ options: [best, next] }: Choice): number => (next?.cost ?? Infinity) - best.cost;

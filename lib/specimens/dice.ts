import { type Random, seededRandom } from '../geometry/random.ts';

export type Rgb = [number, number, number];

export interface Dice extends Random {
  chance: (share: number) => boolean;
  around: (spread: number) => number;
  /** As likely to be twice as large as half as large. */
  scale: (low: number, high: number) => number;
  whole: (low: number, high: number) => number;
  pick: <T>(choices: readonly T[]) => T;
  tinted: (colour: Rgb, spread: number) => Rgb;
  anyColour: () => Rgb;
}

export function seededDice(seed: number): Dice {
  const { next, between } = seededRandom(seed);
  const whole = (low: number, high: number) => Math.floor(between(low, high + 1));
  const tinted = (colour: Rgb, spread: number) => colour.map((value) => value * between(1 - spread, 1 + spread)) as Rgb;
  const scale = (low: number, high: number) => low * (high / low) ** next();
  return {
    next,
    between,
    whole,
    tinted,
    scale,
    chance: (share) => next() < share,
    around: (spread) => between(-spread, spread),
    pick: (choices) => choices[whole(0, choices.length - 1)]!,
    anyColour: () => tinted(grey(scale(0.08, 0.85)), next() < 0.5 ? 0.1 : 0.8),
  };
}

export const grey = (level: number): Rgb => [level, level, level];

const SIDE = 128;
const KNOTS = Float32Array.from(
  { length: SIDE * SIDE },
  (
    (random) => () =>
      random.between(-1, 1)
  )(seededRandom(0)),
);

/** Smooth, from -1 to 1, with features about 1 wide. */
export function noise(x: number, y: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = smoothStep(x - column);
  const left = column & (SIDE - 1);
  const right = (column + 1) & (SIDE - 1);
  const top = (row & (SIDE - 1)) * SIDE;
  const bottom = ((row + 1) & (SIDE - 1)) * SIDE;
  const above = KNOTS[top + left]! + (KNOTS[top + right]! - KNOTS[top + left]!) * across;
  const below = KNOTS[bottom + left]! + (KNOTS[bottom + right]! - KNOTS[bottom + left]!) * across;
  return above + (below - above) * smoothStep(y - row);
}

export const smoothStep = (x: number): number => (x <= 0 ? 0 : x >= 1 ? 1 : x * x * (3 - 2 * x));

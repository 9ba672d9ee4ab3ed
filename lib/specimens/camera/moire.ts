import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Dice } from '../dice.ts';
import type { View } from './view.ts';

const STEPS = 256;

/** The beat of a screen's pixels against the sensor's. */
export interface Wave {
  /** At a point of the picture that shows a point of the canvas, in steps of `gains`. */
  phase(picture: Point, canvas: Point): number;
  /** For each step of one period, what it adds to the gain of red, green and blue, in 256ths. */
  gains: Int32Array;
}

export function anyMoire(view: View, dice: Dice): [Wave, Wave] {
  // The blur that follows weakens the fine ones.
  const [period, strength] = dice.chance(0.65)
    ? [dice.scale(2.6, 9), dice.scale(0.04, 0.22)]
    : [dice.scale(9, 120), dice.scale(0.015, 0.13)];
  return [
    anyWave(view, dice, 0, period, strength),
    anyWave(view, dice, 1, period * dice.scale(0.6, 1.7), strength * dice.pick([0, 0.3, 0.6, 1])),
  ];
}

/** Perspective changes the pitch of the screen's pixels across the picture, which bends the bands. */
function anyWave(
  { toCanvas, widthPx, heightPx, zoom }: View,
  dice: Dice,
  axis: 0 | 1,
  period: number,
  strength: number,
) {
  const [x, y] = [widthPx / 2, heightPx / 2];
  const here = toCanvas([x, y])[axis];
  const slope = [toCanvas([x + 1, y])[axis] - here, toCanvas([x, y + 1])[axis] - here] as const;
  const pitch = zoom * Math.min(dice.scale(0.3, 6) / period, 0.8);
  const angle = dice.chance(0.35) ? (axis * Math.PI) / 2 + dice.around(0.3) : dice.around(Math.PI);
  const across = Math.cos(angle) / period - pitch * slope[0];
  const down = Math.sin(angle) / period - pitch * slope[1];
  const fringe = dice.pick([0, 0.1, 0.2, 1 / 3]);
  const gains = Int32Array.from({ length: STEPS * 3 }, (_, at) =>
    Math.round(256 * strength * Math.sin(2 * Math.PI * (Math.floor(at / 3) / STEPS + (at % 3) * fringe))),
  );
  return {
    gains,
    phase: (picture: Point, canvas: Point) => STEPS * (pitch * canvas[axis] + across * picture[0] + down * picture[1]),
  };
}

import sharp from 'sharp';
import { clamp, type Mapping } from '../../../../contracts/messages/geometry.ts';
import { range } from '../../../../lib/geometry/statistics.ts';
import { type Content, CONTENTS } from '../../see/board/layers.ts';
import { STONE_HEIGHT } from '../../see/board/parallax.ts';
import { CHANNELS, sidePxOf, topView } from '../../see/board/top-view.ts';
import { type Dice, seededDice } from './pictures/dice.ts';
import { generatePicture } from './pictures/generate.ts';

/** The points along a side of an example. */
export const POINTS = 9;
const SIDE_PX = sidePxOf(POINTS);
/** Views are kept as bytes. */
const STEPS_PER_UNIT = 40;

export interface Example {
  view: Int8Array;
  /** For each point, the indices in `CONTENTS` that count as right. */
  answers: number[][];
}

/** A part of a generated board, seen through a grid that is a little off, as a found one is. */
export async function makeExample(seed: number): Promise<Example> {
  const dice = seededDice(-seed);
  const size = dice.pick([9, 9, 11, 13, 15, 19]);
  // Edges and corners are rare, and hard. The points just past them are read while the grid's extent is sought.
  const start = () => dice.pick([0, size - POINTS, dice.whole(-1, size - POINTS + 1)]);
  const [left, top] = [start(), start()];
  const width = Math.round(dice.scale(130, 280));
  const inSquares = dice.chance(0.17);
  const order = { size, width, height: width, inSquares, hasIntruder: dice.chance(0.3) };
  const { jpeg, rows, camera, hiddenAt } = await generatePicture(seed, {
    ...order,
    closeUp: { left, top, points: POINTS },
  });

  const [du, dv, height] = [dice.around(0.08), dice.around(0.08), STONE_HEIGHT * dice.between(0.5, 1.3)];
  // Past the edge of a tightly cropped photo, its last pixels repeat.
  const margin = dice.chance(0.1) ? dice.between(0, 0.6) : Infinity;
  const cropped = (place: number) => clamp(place, -margin, size - 1 + margin);
  const toPixel: Mapping = ([u, v]) => camera.project([cropped(left + u + du), cropped(top + v + dv)], height);
  const pixels = { rgb: await sharp(jpeg).raw().toBuffer(), width, height: width };
  const board = { left: -left, top: -top, right: size - 1 - left, bottom: size - 1 - top };
  const view = topView(pixels, { toPixel, points: POINTS, inSquares, board });

  const answers = range(POINTS ** 2).map((at): Content[] => {
    const [column, row] = [left + (at % POINTS), top + Math.floor(at / POINTS)];
    const mark = rows[row]?.[column];
    if (!mark) return row < 0 ? [...CONTENTS] : ['empty', 'foreign'];
    const content = mark === 'X' ? 'black' : mark === 'O' ? 'white' : 'empty';
    const hidden = hiddenAt([column, row]);
    return hidden > 0.7 ? ['foreign'] : hidden > 0.15 ? [content, 'foreign'] : [content];
  });
  const bytes = new Int8Array(view.length);
  for (let at = 0; at < view.length; at++) bytes[at] = Math.round(view[at]! * STEPS_PER_UNIT);
  return { view: bytes, answers: answers.map((contents) => contents.map((content) => CONTENTS.indexOf(content))) };
}

/** The example turned or mirrored, with another contrast and saturation. */
export function varied({ view, answers }: Example, dice: Dice): { view: Float32Array; answers: number[][] } {
  const [flipX, flipY, swap] = [dice.chance(0.5), dice.chance(0.5), dice.chance(0.5)];
  const source = (at: number, side: number) => {
    const x = flipX ? side - 1 - (at % side) : at % side;
    const y = flipY ? side - 1 - Math.floor(at / side) : Math.floor(at / side);
    return swap ? x * side + y : y * side + x;
  };
  const [contrast, saturation] = [dice.scale(0.75, 1.3) / STEPS_PER_UNIT, dice.scale(0.6, 1.5)];
  const changed = new Float32Array(view.length);
  const origin = source(0, SIDE_PX);
  const [across, down] = [source(1, SIDE_PX) - origin, source(SIDE_PX, SIDE_PX) - origin];
  for (let at = 0; at < SIDE_PX ** 2; at++) {
    const from = (origin + (at % SIDE_PX) * across + ((at / SIDE_PX) | 0) * down) * CHANNELS;
    const mean = (view[from]! + view[from + 1]! + view[from + 2]!) / 3;
    for (let i = 0; i < 3; i++) changed[at * CHANNELS + i] = contrast * (mean + (view[from + i]! - mean) * saturation);
    changed[at * CHANNELS + 3] = view[from + 3]! / STEPS_PER_UNIT;
  }
  return { view: changed, answers: answers.map((_, at) => answers[source(at, POINTS)]!) };
}

import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { fitHomography, rectangle } from '../../../contracts/messages/geometry.ts';
import { mean, range } from '../../../lib/geometry/statistics.ts';
import { seededDice } from '../../../lib/specimens/dice.ts';
import { drawBoard } from './board.ts';

/** All over a stone, since a number may fill its middle. */
const OFFSETS = range(7, -3).map((step) => step / 10);

/** From straight above. */
function flatView({ canvas, raise }) {
  const pen = createCanvas(canvas.width, canvas.height).getContext('2d');
  pen.drawImage(canvas, 0, 0);
  raise?.(pen, (at) => at);
  return pen.getImageData(0, 0, canvas.width, canvas.height);
}

test.each(['trained', 'unseen'])('%s boards show black and white where their labels say', (styles) => {
  for (const seed of range(12)) {
    const specimen = drawBoard(seededDice(seed), styles, { rows: range(9).map(() => 'XO.OX.XOO') });
    const { width, height, corners, places } = specimen.grid;
    const [toCanvas, view] = [fitHomography(rectangle(width, height), corners), flatView(specimen)];
    const greenAt = (place) => {
      const [x, y] = toCanvas(place).map(Math.floor);
      return view.data[4 * (y * view.width + x) + 1];
    };
    const levelOf = (colour) =>
      mean(
        places
          .filter(({ value, at }) => value === colour && at.every((unit) => unit > 0 && unit < width))
          .flatMap(({ at: [x, y] }) =>
            OFFSETS.flatMap((across) => OFFSETS.map((down) => greenAt([x + across, y + down]))),
          ),
      );
    expect(levelOf('white') - levelOf('black'), `seed ${seed}`).toBeGreaterThan(30);
  }
});

test('the same dice draw the same board, however often it is raised', () => {
  const [one, other] = [1, 1].map((seed) => drawBoard(seededDice(seed), 'trained', { theme: 'wood' }));
  flatView(one);
  expect(Buffer.from(flatView(one).data).equals(Buffer.from(flatView(other).data))).toBe(true);
  expect(one.grid).toEqual(other.grid);
});

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeExample, POINTS, varied } from '../scripts/board-tools/examples.ts';
import { FloatNetwork } from '../scripts/board-tools/float-network.ts';
import { seededDice } from '../scripts/board-tools/pictures/dice.ts';
import { Network } from '../services/vision/gomoku/board/network.ts';

test('the board reader, in integers, gives the odds of the network that was trained', async () => {
  const weights = new Float32Array(new Uint8Array(readFileSync('services/vision/gomoku/board/weights.bin')).buffer);
  const [reader, trained] = [new Network(POINTS, weights), new FloatNetwork(POINTS)];
  trained.weights.set(weights);
  for (const seed of [1, 2, 3, 4]) {
    const { view } = varied(await makeExample(seed), seededDice(seed));
    const expected = trained.run(view).flat();
    const gaps = reader
      .run(view)
      .flat()
      .map((odds, at) => Math.abs(odds - expected[at]));
    expect(Math.max(...gaps)).toBeLessThan(0.02);
  }
});

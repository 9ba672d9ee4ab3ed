import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Network } from '../see/board/network.ts';
import { makeExample, POINTS, varied } from '../tools/boards/examples.ts';
import { FloatNetwork } from '../tools/boards/float-network.ts';
import { seededDice } from '../tools/boards/pictures/dice.ts';

test('the board reader, in integers, gives the odds of the network that was trained', async () => {
  const weights = new Float32Array(new Uint8Array(readFileSync('games/gomoku/see/board/weights.bin')).buffer);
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

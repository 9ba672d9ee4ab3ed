import { writeFile } from 'node:fs/promises';
import { shuffled } from '../../../../lib/geometry/random.ts';
import { range } from '../../../../lib/geometry/statistics.ts';
import { type Example, makeExample, POINTS, varied } from './examples.ts';
import { Learner } from './learner.ts';
import { seededDice } from './pictures/dice.ts';

const EXAMPLES_PER_STEP = 2;
const PEAK_RATE = 0.0025;
const WARM_UP_SHARE = 0.03;
/** Far from the seeds of tests and benchmarks, whose pictures the network must not have seen. */
const SEEDS_PER_RUN = 1_000_000;

export interface TrainOptions {
  pictures: number;
  epochs: number;
  seed: number;
  out: string;
}

export async function train({ pictures, epochs, seed, out }: TrainOptions): Promise<void> {
  const report = (text: string) => console.error(`${(process.cpuUsage().user / 1e6).toFixed(0)} s of CPU: ${text}`);
  const examples: Example[] = [];
  for (const index of range(pictures)) examples.push(await makeExample(seed * SEEDS_PER_RUN + index));
  report(`${pictures} pictures made`);

  const dice = seededDice(seed);
  const learner = new Learner(POINTS, dice);
  let studied = 0;
  for (const epoch of range(epochs, 1)) {
    let loss = 0;
    for (const example of shuffled(examples, dice)) {
      const { view, answers } = varied(example, dice);
      loss += learner.study(view, answers);
      const done = ++studied / (pictures * epochs);
      if (studied % EXAMPLES_PER_STEP === 0) learner.step(PEAK_RATE * Math.min(done / WARM_UP_SHARE, 1 - done));
    }
    report(`epoch ${epoch}, loss ${(loss / pictures).toFixed(4)}`);
  }
  await writeFile(out, learner.network.weights);
}

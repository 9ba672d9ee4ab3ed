import { expect, test } from 'vitest';
import { Deal } from '../../../contracts/lab/simulation.ts';
import { loadOpenCv } from '../../../lib/imaging/opencv.ts';
import { SimulatorSettings } from '../../../lib/simulation/settings.ts';
import shoot from '../../../services/simulator/camera/worker.ts';
import { World } from '../../../services/simulator/world.ts';
import { compare } from '../../../services/vision/change/compare.ts';

test('the bin of warm grey that the gantry uncovers is no hand', async () => {
  await loadOpenCv();
  const world = new World({ backlashMm: 0, lostStepRate: 0, cameraBumpDeg: 0 }, 1000, () => {});
  await world.deal(Deal.parse({ game: 'sticks', seed: 1, sticks: { count: 2 } }));
  const [settings, moment] = [SimulatorSettings.parse({}), await world.moment()];
  let frameNumber = 0;
  async function frameAt(xMm, yMm) {
    const { output } = await shoot({ settings, moment: { ...moment, head: { xMm, yMm, zMm: 30 } }, frameNumber });
    return { id: `frame-${frameNumber++}`, bytes: Buffer.from(output) };
  }
  const frame = await frameAt(5, 5);
  for (const yMm of [160, 170, 180, 190]) {
    const clear = { frame: await frameAt(70, yMm), pxPerMm: 3.6, harmless: [] };
    expect((await compare({ frame, clear }, async ({ bytes }) => bytes)).hand).toBeUndefined();
  }
});

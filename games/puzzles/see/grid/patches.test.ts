import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { cv, loadOpenCv } from '../../../../lib/imaging/opencv.ts';
import { patchesIn } from './patches.ts';

beforeAll(() => loadOpenCv());

const HEIGHT = 9;
const masks = fc
  .integer({ min: 1, max: 14 })
  .chain((width) => fc.array(fc.constantFrom(0, 255, 255), { minLength: width * HEIGHT, maxLength: width * HEIGHT }));

test("patches are OpenCV's connected components", () => {
  fc.assert(
    fc.property(masks, fc.integer({ min: 1, max: 4 }), (pixels, leastArea) => {
      const [mask, width] = [Buffer.from(pixels), pixels.length / HEIGHT];
      const { stats, centroids } = new cv.Mat(mask, HEIGHT, width, cv.CV_8UC1).connectedComponentsWithStats(4);
      const expected = stats.getDataAsArray().map(([left, top, across, down, area], label) => {
        const [sumX, sumY] = [0, 1].map((axis) => expect.closeTo(area * (centroids.at(label, axis) + 0.5)));
        return { area, sumX, sumY, left, top, right: left + across, bottom: top + down };
      });
      expect(patchesIn(mask, width, leastArea)).toEqual(expected.slice(1).filter(({ area }) => area >= leastArea));
    }),
  );
});

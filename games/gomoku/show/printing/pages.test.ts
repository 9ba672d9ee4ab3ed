import sharp from 'sharp';
import { expect, test } from 'vitest';
import { distance } from '../../../../contracts/messages/geometry.ts';
import { sidesOf } from '../../../../contracts/rig/areas.ts';
import { findMarkersIn } from '../../../../lib/imaging/markers/find-markers.ts';
import { layOut } from '../../rules/layout.ts';
import { boardPoster } from './board-poster.ts';
import { paginate } from './pages.ts';
import { pdfOf } from './pdf.ts';
import { svgOf } from './svg.ts';

const posterOf = (request) => boardPoster(layOut({ size: 15, bedMm: [220, 220], ...request }), true);
const large = posterOf({ size: 19, bedMm: [600, 600], stoneMm: 22 });

test('the board for a 220 mm bed takes one page, whose markers lie as far apart as on the bed', async () => {
  const [page, ...more] = paginate(posterOf({}), 'a4');
  expect(more).toEqual([]);
  const picture = await sharp(Buffer.from(svgOf(page)))
    .resize(4 * 210)
    .png()
    .toBuffer();
  const [a, b] = (await findMarkersIn(picture)).markers;
  expect(distance(a.at, b.at) / 4).toBeCloseTo(178.6, 0);
});

test.each(['a4', 'letter', 'a3'])('tiles on %s cover the board, and stay off the margins', (paper) => {
  let covered = 0;
  for (const { sizeMm, shapes } of paginate(large, paper)) {
    const { area, shift } = shapes[0];
    [area.xMm, area.yMm].forEach(([low, high], axis) => {
      expect(Math.min(low + shift[axis], sizeMm[axis] - high - shift[axis])).toBeGreaterThanOrEqual(5);
    });
    covered += sidesOf(area).reduce((product, mm) => product * (mm - 4), 1);
  }
  expect(covered).toBeCloseTo(sidesOf(large.bounds).reduce((product, mm) => product * mm));
});

test("a PDF's index leads to each of its objects", () => {
  const pages = paginate(large, 'a3');
  const pdf = pdfOf(pages);
  const index = pdf.slice(Number(/startxref\n(\d+)/.exec(pdf)[1]));
  const found = [...index.matchAll(/^(\d{10}) 00000 n/gm)].map(
    ([, at]) => /^(\d+) 0 obj/.exec(pdf.slice(Number(at)))[1],
  );
  expect(found.map(Number)).toEqual(Array.from({ length: 3 + 2 * pages.length }, (_, object) => object + 1));
  expect(Buffer.byteLength(pdf)).toBe(pdf.length);
});

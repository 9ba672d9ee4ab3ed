import { count } from '../../../contracts/jobs/narration.ts';
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Pixels } from '../../../lib/imaging/pixels.ts';
import {
  DOUBT,
  type Drawings,
  type Drawn,
  greyPixels,
  over,
  strokes,
  SURE,
  tag,
} from '../../../lib/imaging/stages/drawing.ts';
import { lengthOf, meetingOf, pointOn } from '../rules/segments.ts';
import { MAX_STICKS, type PileScene, SURE as SURE_CONFIDENCE } from '../schemas/scene.ts';
import { blurOf, explainedShare } from './doubts.ts';
import type { PileTrace } from './probe.ts';
import { placeOn, type Rod, segmentOf } from './rods/rod.ts';
import type { Surface } from './pixels/surface.ts';

/** Each stick is laid straight in a strip this high, of which it takes a third. */
const STRIP = { heightPx: 36, widthPx: 1000, labelPx: 44, gapPx: 4 };

export function drawPile(picture: Pixels, { raised, pile }: PileTrace, { scene }: { scene?: PileScene }): Drawings {
  // The reader may have been given only a part of the picture.
  const read = raised
    ? { rgb: raised.picture.getData(), width: raised.picture.cols, height: raised.picture.rows }
    : picture;
  const stages: Drawings['stages'] = {
    threshold: raised && {
      note: 'White is whatever differs from the table. Sticks should show whole, with little else.',
      picture: over(greyPixels(raised.mask, read.width, read.height), ''),
    },
    grid: pile?.rods.length
      ? drawRods(read, pile.surface, pile.rods)
      : { note: 'Nothing in the picture is long, thin and straight enough.', picture: over(read, '') },
    rectified: pile?.rods.length ? drawStrips(pile.surface, pile.rods.slice(0, MAX_STICKS)) : undefined,
    classes: scene && drawCrossings(picture, scene),
  };
  return { stages, refusals: [] };
}

function drawRods(picture: Pixels, surface: Surface, rods: Rod[]): Drawn {
  const unit = Math.max(surface.width, surface.height) / 600;
  const ends = rods.map(segmentOf).map(({ a, b }) => [a, b]);
  const numbers = ends.map(([a], at) => tag(a!, 11 * unit, String(at + 1)));
  const explained = Math.round(100 * explainedShare(surface, rods));
  return {
    note: `${count(rods.length, 'line')} account for ${explained}% of what lies on the table. Their edges are blurred by ${blurOf(surface, rods).toFixed(2)}; from about 1.2, crossings cannot be judged.`,
    picture: over(picture, strokes(ends, SURE, 1.2 * unit) + numbers.join(''), surface.width),
  };
}

function drawStrips(surface: Surface, rods: Rod[]): Drawn {
  const { heightPx, widthPx: width, labelPx, gapPx } = STRIP;
  const pitch = heightPx + gapPx;
  const height = pitch * rods.length;
  const rgb = Buffer.alloc(3 * width * height, 30);
  const stepAlong = (1.04 * Math.max(...rods.map(({ from, to }) => to - from))) / (width - labelPx);
  rods.forEach((rod, index) => {
    for (let y = 0; y < heightPx; y++) {
      for (let x = labelPx; x < width; x++) {
        const along = (rod.from + rod.to) / 2 + (x - (width + labelPx) / 2) * stepAlong;
        const colour = surface.colour(...placeOn(rod, along, 3 * rod.width * (y / heightPx - 0.5)));
        rgb.set(colour, 3 * ((index * pitch + gapPx / 2 + y) * width + x));
      }
    }
  });
  const numbers = rods.map((_, index) => tag([labelPx / 2, (index + 0.5) * pitch], 17, String(index + 1)));
  return {
    note: 'Each stick laid straight. Where its colour is interrupted, another lies on it.',
    picture: over({ rgb, width, height }, numbers.join('')),
  };
}

function drawCrossings(picture: Pixels, { sticks, crossings, picture: { widthPx, heightPx } }: PileScene): Drawn {
  const stickOf = (id: number) => sticks.find((stick) => stick.id === id)!;
  const unit = Math.max(widthPx, heightPx) / 600;
  const dashOf = ({ top, bottom }: (typeof crossings)[number]): Point[] => {
    const upper = stickOf(top);
    const { onFirst } = meetingOf(upper, stickOf(bottom));
    return [-1.3, 1.3].map((way) => pointOn(upper, onFirst + (way * upper.widthPx) / lengthOf(upper)));
  };
  const doubtful = crossings.filter(({ confidence }) => confidence < SURE_CONFIDENCE);
  const svg = [
    strokes(crossings.filter((one) => !doubtful.includes(one)).map(dashOf), '#fff', 1.6 * unit),
    strokes(doubtful.map(dashOf), DOUBT, 1.6 * unit),
    ...doubtful.map((one) => tag(dashOf(one)[1]!, 7 * unit, '?', { isDoubtful: true })),
    ...sticks.map(({ id, a }) => tag(a, 11 * unit, String(id))),
  ];
  return {
    note: `At a crossing, a dash runs along the upper stick. Crossings: ${crossings.length}. In doubt (?): ${doubtful.length}.`,
    picture: over(picture, svg.join(''), widthPx),
  };
}

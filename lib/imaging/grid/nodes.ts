// The finder marks the nodes of any lattice: where lines cross, where cells meet, or where a dot or a stone lies.
import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import type { Box } from './grid.ts';
import { Nearby } from './nearby.ts';
import { levelsIn, type Outputs, sigmoid } from './network.ts';
import type { Photo } from './photo.ts';

/** The finder answers once for each square of this side. */
export const FINDER_STEP_PX = 4;
/** That of 640 by 360. */
export const USUAL_AREA_PX = 230_400;
const MOST_ENLARGED = 2;
const CHANNELS = { node: 0, across: 1, down: 2, rod: 3 };
const LIKELY = 0.35;
/** Answers that point this near to each other are of one node. */
const SAME_NODE_PX = 3.5;

export interface Glance {
  /** In the photo's pixels, surest first. */
  nodes: Point[];
  /** The finder's pixels for one of the photo's. */
  scale: number;
  /** The probability that a rod lies at a pixel of the photo. */
  rodAt(at: Point): number;
  /** That of each square, by rows. */
  rods: Float32Array;
}

export const wholeOf = ({ picture }: Photo): Box => ({ left: 0, top: 0, right: picture.width, bottom: picture.height });

export const scaleFor = ({ left, top, right, bottom }: Box, areaPx: number): number =>
  Math.min(MOST_ENLARGED, Math.sqrt(areaPx / ((right - left) * (bottom - top))));

/** Looks at a part of the photo, enlarged by `scale`. */
export function glanceAt(photo: Photo, { left, top, right, bottom }: Box, scale: number): Glance {
  const [width, height] = [right - left, bottom - top].map(
    (side) => 16 * Math.max(1, Math.round((side * scale) / 16)),
  ) as Point;
  const [across, down] = [width / (right - left), height / (bottom - top)];
  const view = photo.part({ left, top, right, bottom }, width, height);
  const outputs = photo.networks.run('finder', [view], levelsIn(view));
  const squares = outputs.width * outputs.height;
  const rods = outputs.values.subarray(CHANNELS.rod * squares).map(sigmoid);
  const squareOf = (px: number) => Math.floor(px / FINDER_STEP_PX);
  return {
    nodes: nodesIn(outputs).map(([x, y]) => [left + x / across, top + y / down]),
    scale,
    rods,
    rodAt: ([x, y]) => rods[squareOf((y - top) * down) * outputs.width + squareOf((x - left) * across)] ?? 0,
  };
}

function nodesIn({ width, height, values }: Outputs): Point[] {
  const squares = width * height;
  const least = Math.log(LIKELY / (1 - LIKELY));
  const votes: { at: Point; weight: number }[] = [];
  for (let square = 0; square < squares; square++) {
    if (values[square]! < least) continue;
    const x = (square % width) + 0.5 + values[CHANNELS.across * squares + square]!;
    const y = Math.floor(square / width) + 0.5 + values[CHANNELS.down * squares + square]!;
    votes.push({ at: [x * FINDER_STEP_PX, y * FINDER_STEP_PX], weight: sigmoid(values[square]!) });
  }
  votes.sort((a, b) => b.weight - a.weight);

  const nearby = new Nearby(
    votes.map(({ at }) => at),
    2 * SAME_NODE_PX,
  );
  const isCounted = new Uint8Array(votes.length);
  return votes.flatMap(({ at }, first): Point[] => {
    if (isCounted[first]) return [];
    let [sumX, sumY, total] = [0, 0, 0];
    for (const other of nearby.within(at, SAME_NODE_PX)) {
      if (isCounted[other]) continue;
      isCounted[other] = 1;
      const weight = votes[other]!.weight ** 2 / (1 + distance(at, votes[other]!.at));
      sumX += weight * votes[other]!.at[0];
      sumY += weight * votes[other]!.at[1];
      total += weight;
    }
    return [[sumX / total, sumY / total]];
  });
}

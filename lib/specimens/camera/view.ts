import { clamp, distance, type Mapping, type Point } from '../../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../../contracts/pictures/frame.ts';
import { plus } from '../../geometry/vectors.ts';
import type { Box } from '../../imaging/grid/grid.ts';
import { boxRound } from '../../imaging/grid/lattice.ts';
import type { Dice } from '../dice.ts';
import type { Specimen } from '../specimen.ts';
import { anyPose, type Pose } from './pose.ts';
import type { Subject } from './subject.ts';

/** Where each point of the canvas lies in the picture. */
export interface View extends PictureSize {
  project: (at: Point, height: number) => Point;
  toPicture: Mapping;
  toCanvas: Mapping;
  /** Picture pixels for one of the canvas, at the middle of the subject. */
  zoom: number;
  /** The same, where it is most foreshortened. */
  leastZoom: number;
  /** The side of the smallest cell. */
  cellPx: number;
}

/** Takes what a pose sees to the picture: scaled by `zoom`, then moved by `shift`. */
interface Framing extends PictureSize {
  zoom: number;
  shift: Point;
}

const ATTEMPTS = 8;
const ASPECTS = [1, 4 / 3, 4 / 3, 4 / 3, 3 / 2, 16 / 9, 16 / 9];

/** Each attempt that leaves the cells too small is followed by one from nearer and from more above. */
export function anyView(specimen: Specimen, subject: Subject, dice: Dice, isCut: boolean, size?: PictureSize): View {
  const isFile = specimen.medium === 'file';
  for (let attempt = 0; ; attempt++) {
    const daring = 1 - attempt / ATTEMPTS;
    const pose = anyPose(specimen, subject, dice, daring);
    const seen = boxRound(subject.outline.map((at) => pose.project(at, 0)));
    const framing =
      isFile && !size ? cropped(specimen, subject, pose, seen, dice) : aimed(subject, seen, dice, daring, size);
    if (isCut) cutThrough(framing, seen, subject, dice);
    const view = throughLens(pose, framing, subject, isFile || dice.chance(0.5) ? 0 : dice.between(-0.02, 0.09));
    const isWhole = subject.outline.every((at) => isInPicture(view.toPicture(at), view));
    if ((isWhole !== isCut && view.cellPx >= subject.leastCellPx) || attempt === ATTEMPTS) return view;
  }
}

export const isInPicture = ([x, y]: Point, { widthPx, heightPx }: PictureSize): boolean =>
  x > -0.51 && y > -0.51 && x < widthPx + 0.51 && y < heightPx + 0.51;

function aimed(subject: Subject, seen: Box, dice: Dice, daring: number, size?: PictureSize): Framing {
  const [width, height] = [seen.right - seen.left, seen.bottom - seen.top];
  const long = Math.round(dice.scale(480 + 400 * (1 - daring), 960));
  const short = Math.round(long / dice.pick(ASPECTS));
  const isWide = dice.chance(clamp(0.55 + 2 * Math.log(width / height), 0.1, 0.9));
  const { widthPx, heightPx } = size ?? { widthPx: isWide ? long : short, heightPx: isWide ? short : long };
  const filling = Math.min(widthPx / width, heightPx / height);
  const fill = 0.98 - 0.62 * daring * dice.next() ** 1.4;
  const zoom = Math.min(filling * fill, largestZoom(subject, dice));
  const anywhere = (room: number) => room * (0.5 + dice.around(0.25) + dice.around(0.23));
  const shift: Point = [
    anywhere(widthPx - width * zoom) - seen.left * zoom,
    anywhere(heightPx - height * zoom) - seen.top * zoom,
  ];
  return { widthPx, heightPx, zoom, shift };
}

const largestZoom = ({ mostCellPx, cell }: Subject, dice: Dice) => (mostCellPx * dice.pick([1, 1, 1, 1.5])) / cell;

function cropped({ canvas }: Specimen, subject: Subject, pose: Pose, seen: Box, dice: Dice): Framing {
  const whole = boxRound([pose.project([0, 0], 0), pose.project([canvas.width, canvas.height], 0)]);
  const reach = dice.pick([0, 0.15, 0.6, 1.5, Infinity, Infinity, Infinity]) * subject.cell;
  const margin = (room: number) => Math.min(Math.max(room, 0), reach * dice.between(0.4, 1));
  const [left, top] = [seen.left - margin(seen.left - whole.left), seen.top - margin(seen.top - whole.top)];
  const width = seen.right + margin(whole.right - seen.right) - left;
  const height = seen.bottom + margin(whole.bottom - seen.bottom) - top;

  const wanted = dice.chance(0.3) ? 1 : dice.scale(300, 960) / Math.max(width, height);
  const most = Math.min(largestZoom(subject, dice), 2.5, 1100 / Math.max(width, height));
  const zoom = Math.max(Math.min(wanted, most), (subject.leastCellPx * 1.01) / subject.cell);
  // Whole pixels, so that a screenshot at its own size stays crisp.
  const [x, y] = pose.project([0, 0], 0);
  const shift: Point = [Math.ceil((x - left) * zoom + 1) - x * zoom, Math.ceil((y - top) * zoom + 1) - y * zoom];
  const [widthPx, heightPx] = [(left + width) * zoom + shift[0], (top + height) * zoom + shift[1]];
  return { widthPx: Math.ceil(widthPx + 1), heightPx: Math.ceil(heightPx + 1), zoom, shift };
}

function cutThrough(framing: Framing, seen: Box, { cell }: Subject, dice: Dice): void {
  const axis = dice.pick([0, 1] as const);
  const [low, high, side] = axis ? [seen.top, seen.bottom, framing.heightPx] : [seen.left, seen.right, framing.widthPx];
  const lost = Math.min(cell * 1.2 + dice.between(0, 0.3) * (high - low), 0.45 * (high - low));
  framing.shift[axis] = dice.chance(0.5) ? -(low + lost) * framing.zoom : side - (high - lost) * framing.zoom;
}

function throughLens(pose: Pose, { widthPx, heightPx, zoom, shift }: Framing, subject: Subject, barrel: number): View {
  const [middleX, middleY] = [widthPx / 2, heightPx / 2];
  const bend = barrel / (middleX ** 2 + middleY ** 2);
  const project = (at: Point, height: number): Point => {
    const seen = pose.project(at, height);
    const [x, y] = [seen[0] * zoom + shift[0] - middleX, seen[1] * zoom + shift[1] - middleY];
    // The division model, which has a closed inverse.
    const gain = 2 / (1 + Math.sqrt(Math.max(1 + 4 * bend * (x * x + y * y), 0)));
    return [middleX + x * gain, middleY + y * gain];
  };
  const toCanvas: Mapping = (at) => {
    const [x, y] = [at[0] - middleX, at[1] - middleY];
    const gain = 1 / (1 - bend * (x * x + y * y));
    return pose.back([(middleX + x * gain - shift[0]) / zoom, (middleY + y * gain - shift[1]) / zoom]);
  };
  const toPicture: Mapping = (at) => project(at, 0);
  const stretch = (at: Point, step: Point) => distance(toPicture(at), toPicture(plus(at, step)));
  const least = Math.min(...subject.outline.flatMap((at) => [stretch(at, [1, 0]), stretch(at, [0, 1])]));
  return { widthPx, heightPx, project, toPicture, toCanvas, zoom, leastZoom: least, cellPx: least * subject.cell };
}

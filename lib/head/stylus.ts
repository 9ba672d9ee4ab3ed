// What a stylus or a pen does on the table.
import { Failure } from '../../contracts/messages/failure.ts';
import { between, distance, type Mapping, type Point, rounded } from '../../contracts/messages/geometry.ts';
import type { Step } from '../../contracts/rig/motion.ts';
import type { RigGeometry } from '../../contracts/rig/rig.ts';
import { touchHeightOf, withinReach } from '../camera-model/table-mapping.ts';
import type { Touch } from '../table/table.ts';
import type { Machine } from './arm.ts';
import { unlessDisturbed } from './head.ts';
import { type Errand, place } from './positioning.ts';

/** Android takes 400 to 500 ms for a long press. */
const LONG_PRESS_MS = 800;
/** What a pen draws in about the time of a leg. Every corner slows it down. */
const LONGEST_PIECE = { mm: 24, points: 12 };

const slideTo = ([xMm, yMm]: Point): Step => ({ type: 'slide', xMm: rounded(xMm, 2), yMm: rounded(yMm, 2) });
const liftOf = ({ tool }: RigGeometry): Step => ({ type: 'move', zMm: tool.hoverZMm });

/** Straight down and straight up: a slide on a screen would be a swipe. */
export const holdSteps = (geometry: RigGeometry, ms: number): Step[] => [
  { type: 'move', zMm: touchHeightOf(geometry) },
  { type: 'dwell', ms },
  liftOf(geometry),
];

/** Fails if the touch is out of reach. */
export function errandOf(touch: Touch, toTable: Mapping, geometry: RigGeometry): Errand {
  const { at, purpose, taps = 1, isLong, to, deeperMm } = touch;
  const onTable = (point: Point) => withinReach(toTable(point), geometry, `The place to ${purpose}`);
  const depth = deeperMm ? { deeperMm } : {};
  const tap: Step = { type: 'tap', ...depth };
  const drag: Step[] | undefined = to && [{ type: 'press', ...depth }, slideTo(onTable(to)), liftOf(geometry)];
  const first = drag ?? (isLong ? holdSteps(geometry, LONG_PRESS_MS) : [tap]);
  return { target: onTable(at), purpose, then: [...first, ...Array<Step>(taps - 1).fill(tap)] };
}

/** The beginning of a line, and the rest from where that ends. The rest is empty once nothing is left. */
function firstPieceOf(line: Point[], mostMm: number): [piece: Point[], rest: Point[]] {
  for (let end = 1, leftMm = mostMm; end < line.length; end++) {
    if (end === LONGEST_PIECE.points) return [line.slice(0, end), line.slice(end - 1)];
    const lengthMm = distance(line[end - 1]!, line[end]!);
    if (lengthMm > leftMm) {
      const cut = between(line[end - 1]!, line[end]!, leftMm / lengthMm);
      return [
        [...line.slice(0, end), cut],
        [cut, ...line.slice(end)],
      ];
    }
    leftMm -= lengthMm;
  }
  return [line, []];
}

/**
 * The head cannot wait for a hand while the pen is down, so it lifts the pen between short pieces of the line.
 * `afterHand` must vouch for the table before the pen comes down again.
 */
export async function drawLine(
  { head, eye }: Machine,
  line: Point[],
  purpose: string,
  afterHand: (isBegun: boolean) => Promise<void>,
): Promise<void> {
  if (head.geometry.tool.type !== 'stylus') throw new Failure('wrong-tool', 'Only a stylus may draw.');
  const down: Step = { type: 'move', zMm: touchHeightOf(head.geometry) };
  for (let left = line; left.length > 0;) {
    const [[start, ...way], rest] = firstPieceOf(left, Math.min(LONGEST_PIECE.mm, head.legMm));
    const then = [down, ...way.map(slideTo), liftOf(head.geometry)];
    const isBegun = left !== line;
    const drawing = isBegun ? head.move(purpose, then) : place(head, eye, { target: start!, purpose, then });
    if (await unlessDisturbed(drawing)) left = rest;
    else await afterHand(isBegun);
  }
}

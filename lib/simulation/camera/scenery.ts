import { between, distance, type Point } from '../../../contracts/messages/geometry.ts';
import {
  BED_MARKERS,
  MARKER_DIAMETER_MM,
  type MarkerColour,
  type Vector,
} from '../../../contracts/rig/camera-model.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { bedMarkersOn, MARKER_SQUARE_MM } from '../../geometry/bed-markers.ts';
import { BED_MM } from '../mechanics.ts';
import type { Lens } from './lens.ts';
import type { Pixels } from './pixels.ts';
import type { Colour, Slab } from './render.ts';

/** How a table looks, and the tool that goes with it. */
export interface Scenery {
  slabs: Slab[];
  /** None, if its slabs show the tool themselves. */
  tool: keyof typeof TOOLS | 'none';
  /** Where the head's shadow falls. */
  topMm: number;
  relief?: Relief;
}

/** What cannot be built of slabs. It is painted again when `of` changes. `shift` is how far the camera has moved. */
export interface Relief {
  of: unknown;
  paint: (pixels: Pixels, lens: Lens, shift: Point) => void;
}

export const DESK: Colour = [168, 140, 106];
const MIDDLE = BED_MM / 2;
const ALUMINIUM: Colour = [150, 154, 160];
export const BLACK: Colour = [0, 0, 0];

export const box = (
  centre: Point,
  zMm: number,
  widthMm: number,
  heightMm: number,
  paint: Colour,
  more?: Partial<Slab>,
) => ({ centre, zMm, widthMm, heightMm, paint, ...more }) satisfies Slab;

export const disc = (centre: Point, zMm: number, diameterMm: number, paint: Colour, more?: Partial<Slab>): Slab =>
  box(centre, zMm, diameterMm, diameterMm, paint, { cornerMm: diameterMm / 2, ...more });

/** A line with round ends. */
export const capsule = (from: Point, to: Point, zMm: number, widthMm: number, paint: Colour, more?: Partial<Slab>) =>
  box(between(from, to, 0.5), zMm, distance(from, to) + widthMm, widthMm, paint, {
    angle: Math.atan2(to[1] - from[1], to[0] - from[0]),
    cornerMm: widthMm / 2,
    ...more,
  });

export const BED_MARKER_PLACES = bedMarkersOn([BED_MM, BED_MM]);
export const BED_MARKER_Z_MM = 0.1;
/** From the tool's tip. */
export const HEAD_MARKER_MM: Vector = [9, -26, 31];
const INKS: Record<MarkerColour, Colour> = { red: [205, 40, 42], blue: [36, 80, 190], green: [30, 140, 66] };
/** Where a lamp shines straight back from the head's marker. */
const GLARE_X_MM = [95, 125] as const;

function markerSlabs(centre: Point, zMm: number, ink: Colour): Slab[] {
  return [
    box(centre, zMm, MARKER_SQUARE_MM, MARKER_SQUARE_MM, [238, 238, 234]),
    disc(centre, zMm + 0.01, MARKER_DIAMETER_MM, ink),
  ];
}

/** The rails stand still in the room, so in table coordinates they are `frameYMm` away when the bed has moved. */
export function bedSlabs(frameYMm: number): Slab[] {
  const rails = [-24, BED_MM + 24].map((x) => box([x, MIDDLE + frameYMm], -12, 20, 460, [52, 54, 58]));
  const rulings = [30, 70, 110, 150, 190].flatMap((at) => [
    box([at, MIDDLE], 0.01, 0.5, BED_MM, [98, 104, 114]),
    box([MIDDLE, at], 0.01, BED_MM, 0.5, [98, 104, 114]),
  ]);
  const bed = box([MIDDLE, MIDDLE], 0, BED_MM + 12, BED_MM + 12, [58, 63, 72], { cornerMm: 5 });
  const markers = BED_MARKERS.flatMap((colour) =>
    markerSlabs(BED_MARKER_PLACES[colour], BED_MARKER_Z_MM, INKS[colour]),
  );
  return [...rails, bed, ...rulings, ...markers];
}

/** Slices of each tool, from its tip up. */
const TOOLS = {
  stylus: (slice: number): [number, Colour] => [Math.min(4 + slice, 7), slice < 2 ? [30, 30, 32] : [205, 208, 214]],
  cup: (slice: number): [number, Colour] => (slice < 3 ? [6 - slice, [72, 70, 76]] : [4, [196, 170, 104]]),
};

/** The tool, the carriage that holds it, the beam that carries that, the marker on its bracket, and their shadows. */
export function headSlabs(
  { xMm: x, yMm: y, zMm: z }: Pose,
  tool: Scenery['tool'],
  shadowZ: number,
  glare: boolean,
): Slab[] {
  const slices =
    tool === 'none'
      ? []
      : Array.from({ length: 14 }, (_, slice) => disc([x, y], z + 0.1 + 2.2 * slice, ...TOOLS[tool](slice)));
  const [right, back, up] = HEAD_MARKER_MM;
  const shadow = { softMm: 12, opacity: 0.22, cornerMm: 6 };
  const isGlared = glare && x > GLARE_X_MM[0] && x < GLARE_X_MM[1];
  return [
    box([x + 8, y + 4], shadowZ, 34, 32, BLACK, shadow),
    box([MIDDLE, y + 22], shadowZ, BED_MM + 80, 16, BLACK, shadow),
    ...slices,
    box([x + 6, y - 12], z + 30.5, 6, 20, [170, 78, 20]),
    ...markerSlabs([x + right, y + back], z + up, isGlared ? [250, 240, 238] : INKS.red),
    box([x, y + 11], z + 30, 30, 32, [170, 78, 20], { cornerMm: 4 }),
    box([MIDDLE, y + 28], z + 36, BED_MM + 80, 16, ALUMINIUM),
    box([MIDDLE, y + 28], z + 36.1, BED_MM + 80, 4, [70, 72, 78]),
    box([x, y + 17], z + 40, 30, 42, [232, 116, 36], { cornerMm: 4 }),
    box([x, y + 15], z + 41, 20, 20, [36, 36, 40], { cornerMm: 10 }),
  ];
}

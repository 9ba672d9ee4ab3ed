import { BED_MARKERS, type BedMarker, MARKER_DIAMETER_MM, type MarkerColour } from '../../../contracts/camera-model.ts';
import type { Point } from '../../../contracts/geometry.ts';
import type { Pose } from '../../../contracts/motion.ts';
import type { Faults } from '../../../contracts/simulation.ts';
import { BED_MM } from '../machine/mechanics.ts';
import { PHONE, type PhonePose } from '../phone/body.ts';
import type { Bitmap } from '../phone/desktop.ts';
import type { Colour, Slab, Texture } from './render.ts';

/** Everything that can differ between two pictures. */
export interface Moment {
  canvas: Bitmap;
  phone: PhonePose;
  head: Pose;
  faults: Pick<Faults, 'cameraBumpDeg' | 'markerGlare'>;
}

export const DESK: Colour = [168, 140, 106];
const MIDDLE = BED_MM / 2;
const ALUMINIUM: Colour = [150, 154, 160];
const BLACK: Colour = [0, 0, 0];

const box = (centre: Point, zMm: number, widthMm: number, heightMm: number, paint: Colour, more?: Partial<Slab>) =>
  ({ centre, zMm, widthMm, heightMm, paint, ...more }) satisfies Slab;

/** Near the front, which stays in view wherever a moving bed goes. */
export const BED_MARKER_PLACES: Record<BedMarker, Point> = { blue: [20.6, 28.3], green: [199.2, 27.1] };
const INKS: Record<MarkerColour, Colour> = { red: [205, 40, 42], blue: [36, 80, 190], green: [30, 140, 66] };
/** Where a lamp shines straight back from the head's marker. */
const GLARE_X_MM = [95, 125] as const;

function markerSlabs(centre: Point, zMm: number, ink: Colour): Slab[] {
  const diameter = MARKER_DIAMETER_MM;
  return [
    box(centre, zMm, 22, 22, [238, 238, 234]),
    box(centre, zMm + 0.01, diameter, diameter, ink, { cornerMm: diameter / 2 }),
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
  const markers = BED_MARKERS.flatMap((colour) => markerSlabs(BED_MARKER_PLACES[colour], 0.1, INKS[colour]));
  return [...rails, bed, ...rulings, ...markers];
}

export function phoneSlabs({ centre, angle }: PhonePose, face: Texture): Slab[] {
  const { widthMm, heightMm, thicknessMm } = PHONE;
  const shadow = { angle, cornerMm: 9, softMm: 6, opacity: 0.55 };
  return [
    box([centre[0] + 2, centre[1] - 2], 0.02, widthMm + 2, heightMm + 2, BLACK, shadow),
    box(centre, 2, widthMm, heightMm, [40, 42, 46], { angle, cornerMm: 8 }),
    { centre, angle, zMm: thicknessMm, widthMm, heightMm, paint: face },
  ];
}

/** The stylus, the carriage that holds it, the beam that carries that, the marker on its bracket, and their shadows. */
export function headSlabs({ xMm: x, yMm: y, zMm: z }: Pose, glare: boolean): Slab[] {
  const stylus = Array.from({ length: 14 }, (_, slice) => {
    const diameter = Math.min(4 + slice, 7);
    const paint: Colour = slice < 2 ? [30, 30, 32] : [205, 208, 214];
    return box([x, y], z + 0.1 + 2.2 * slice, diameter, diameter, paint, { cornerMm: diameter / 2 });
  });
  const shadow = { softMm: 12, opacity: 0.22, cornerMm: 6 };
  const shadowZ = PHONE.thicknessMm + 0.01;
  const isGlared = glare && x > GLARE_X_MM[0] && x < GLARE_X_MM[1];
  return [
    box([x + 8, y + 4], shadowZ, 34, 32, BLACK, shadow),
    box([MIDDLE, y + 22], shadowZ, BED_MM + 80, 16, BLACK, shadow),
    ...stylus,
    box([x + 6, y - 12], z + 30.5, 6, 20, [170, 78, 20]),
    ...markerSlabs([x + 9, y - 26], z + 31, isGlared ? [250, 240, 238] : INKS.red),
    box([x, y + 11], z + 30, 30, 32, [170, 78, 20], { cornerMm: 4 }),
    box([MIDDLE, y + 28], z + 36, BED_MM + 80, 16, ALUMINIUM),
    box([MIDDLE, y + 28], z + 36.1, BED_MM + 80, 4, [70, 72, 78]),
    box([x, y + 17], z + 40, 30, 42, [232, 116, 36], { cornerMm: 4 }),
    box([x, y + 15], z + 41, 20, 20, [36, 36, 40], { cornerMm: 10 }),
  ];
}

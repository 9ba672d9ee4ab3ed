// Where the markers lie on a bed, in table millimetres: for printing, and for the simulator.
import { type Point, rounded } from '../../contracts/messages/geometry.ts';
import type { BedMarker } from '../../contracts/rig/camera-model.ts';

/** A marker's disc with its white border. */
export const MARKER_SQUARE_MM = 22;

/** Near the front, which stays in view wherever a moving bed goes. */
export const bedMarkersOn = ([widthMm]: Point): Record<BedMarker, Point> => ({
  blue: [20.6, 28.3],
  green: [rounded(widthMm - 20.8, 1), 27.1],
});

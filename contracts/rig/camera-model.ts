import { z } from 'zod';
import { Point } from '../messages/geometry.ts';
import { Time } from '../messages/names.ts';
import { PictureSize } from '../pictures/frame.ts';

/** As printed. */
export const MARKER_DIAMETER_MM = 12;

export const HEAD_MARKER = 'red';
export const BED_MARKERS = ['blue', 'green'] as const;
export const BedMarker = z.enum(BED_MARKERS);
export type BedMarker = z.infer<typeof BedMarker>;
export const MARKER_COLOURS = [HEAD_MARKER, ...BED_MARKERS] as const;
export type MarkerColour = (typeof MARKER_COLOURS)[number];

export const Marker = z.object({
  colour: z.enum(MARKER_COLOURS),
  at: Point.describe("Its centre, in pixels from the picture's top left corner."),
  radiusPx: z.number(),
});
export type Marker = z.infer<typeof Marker>;

export const Sighting = z.object({ picture: PictureSize, markers: z.array(Marker).describe('The clearest first.') });
export type Sighting = z.infer<typeof Sighting>;

export const Vector = z.tuple([z.number(), z.number(), z.number()]);
export type Vector = z.infer<typeof Vector>;

/** How one move of a calibration erred, on the table as the camera saw it from the calibration's last point. */
export const Residual = z.object({
  at: Point.describe('The pixel of the point to which the move was commanded.'),
  by: Point.describe('In pixels, how far from there it ended.'),
  mm: z.number(),
});
export type Residual = z.infer<typeof Residual>;

/** What automatic calibration measures: how the camera sees the table, and how well the machine moves. */
export const CameraModel = PictureSize.extend({
  calibratedAt: Time,
  lens: z
    .object({ centre: Point, k1: z.number(), k2: z.number() })
    .describe('Radial distortion, in half diagonals from the middle of the picture.'),
  projection: z.array(z.number()).length(11).describe('A 3x4 matrix by rows, less its last 1, for decimetres.'),
  slides: z.tuple([z.boolean(), z.boolean()]).describe('Whether X and Y move the table under the camera.'),
  headMarkerMm: Vector.describe("From the tool's tip."),
  bedMarkersMm: z.record(BedMarker, Vector),
  backlashMm: Point,
  slip: z.number().describe('The standard error of a move, as a share of its length; 0 on an accurate machine.'),
  residualMm: z.number().describe('The RMS difference between each move as commanded and as the camera saw it.'),
  residuals: z.array(Residual).optional(),
});
export type CameraModel = z.infer<typeof CameraModel>;

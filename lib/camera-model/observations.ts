// Which disc in each picture of a calibration is which marker, before there is a model to say so.
import { Failure } from '../../contracts/messages/failure.ts';
import { distance, type Point } from '../../contracts/messages/geometry.ts';
import { BED_MARKERS, HEAD_MARKER, MARKER_COLOURS, type MarkerColour } from '../../contracts/rig/camera-model.ts';
import type { Stop } from '../../contracts/rig/measured.ts';

export type Observation = Omit<Stop, 'markers'> & { seen: Partial<Record<MarkerColour, Point>> };

const STANDS_STILL_PX = 3;
const MIN_HEAD_SIGHTINGS = 15;
const MIN_BED_SIGHTINGS = 5;

/** A disc that stays put in most of the grid's pictures is no marker that should have moved. */
export function observe(stops: Stop[], grid: Stop[], bedSlides: boolean): Observation[] {
  const standsStill = (colour: MarkerColour, at: Point) =>
    grid.filter(({ markers }) => markers.some((m) => m.colour === colour && distance(m.at, at) < STANDS_STILL_PX))
      .length >
    grid.length / 2;
  return stops.map(({ markers, ...stop }) => {
    const chosen = MARKER_COLOURS.map((colour) => {
      const shouldMove = colour === HEAD_MARKER || bedSlides;
      const marker = markers.find((m) => m.colour === colour && !(shouldMove && standsStill(colour, m.at)));
      return [colour, marker?.at] as const;
    });
    return { ...stop, seen: Object.fromEntries(chosen) };
  });
}

export function requireEnough(grid: Observation[]): void {
  const needed = [
    [HEAD_MARKER, MIN_HEAD_SIGHTINGS] as const,
    ...BED_MARKERS.map((c) => [c, MIN_BED_SIGHTINGS] as const),
  ];
  for (const [colour, least] of needed) {
    const times = grid.filter(({ seen }) => seen[colour]).length;
    if (times >= least) continue;
    throw new Failure(
      'no-marker',
      `The camera saw the ${colour} marker in only ${times} of ${grid.length} pictures; it must be in view over most ` +
        'of the play area, and free of glare.',
    ).withRemedy('doctor');
  }
}

import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Lattice } from '../../../lib/imaging/grid/lattice.ts';
import type { Photo } from '../../../lib/imaging/grid/photo.ts';
import { photoOf } from '../../../lib/imaging/grid/search.ts';
import { gridToCanvas } from '../../../lib/specimens/camera/subject.ts';
import type { LabelledGrid, Shot } from '../../../lib/specimens/specimen.ts';

/** A shot as a reader gets it, and the truth about it. */
export interface Seen extends Shot {
  photo: Photo;
  truth?: LabelledGrid & { lattice: Lattice };
}

/** Bytes for the trainer, and what it needs to know of them. */
export interface Example {
  bytes: Buffer[];
  facts: Record<string, unknown>;
}

/** The shot must be small enough to be decoded at its own size. */
export async function see(shot: Shot): Promise<Seen> {
  const photo = await photoOf(shot.bytes);
  if (photo.picture.scale !== 1) throw new Error(`A picture of ${shot.specimen.style} is too large to train on.`);
  const { grid } = shot.specimen;
  if (typeof grid !== 'object') return { ...shot, photo };
  const { width, height } = grid;
  const toCanvas = gridToCanvas(grid);
  const toPicture = (place: Point) => shot.toPicture(toCanvas(place));
  return { ...shot, photo, truth: { ...grid, lattice: { width, height, toPicture } } };
}

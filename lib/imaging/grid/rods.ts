import type { Point } from '../../../contracts/messages/geometry.ts';
import { searchOf } from './search.ts';

/** The probability that a loose rod lies at a pixel of the picture, before it was shrunk. */
export interface Rods {
  (at: Point): number;
  /** The highest anywhere. */
  most: number;
}

export async function rodsIn(bytes: Buffer): Promise<Rods> {
  const { glance, photo } = await searchOf(bytes);
  const { scale } = photo.picture;
  const most = glance.rods.reduce((highest, odds) => Math.max(highest, odds), 0);
  return Object.assign(([x, y]: Point) => glance.rodAt([x * scale, y * scale]), { most });
}

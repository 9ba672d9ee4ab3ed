import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Picture } from '../picture.ts';
import { Photo } from './photo.ts';
import { Search, searchOf } from './search.ts';

/** The probability that a loose rod lies at a pixel of the picture, before it was shrunk. */
export interface Rods {
  (at: Point): number;
  /** The highest anywhere. */
  most: number;
}

export const rodsIn = async (bytes: Buffer): Promise<Rods> => rodsOf(await searchOf(bytes));

/** For a caller that has decoded the picture itself. */
export const rodsOn = (picture: Picture): Rods => rodsOf(new Search(new Photo(picture)));

function rodsOf({ glance, photo }: Search): Rods {
  const { scale } = photo.picture;
  const most = glance.rods.reduce((highest, odds) => Math.max(highest, odds), 0);
  return Object.assign(([x, y]: Point) => glance.rodAt([x * scale, y * scale]), { most });
}

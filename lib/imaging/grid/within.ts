// A grid whose corners are given. They may be rough, and may mark only a part of it.
import { distance, type Quad } from '../../../contracts/messages/geometry.ts';
import { MAX_GRID_SIDE } from '../../../contracts/pictures/grid-size.ts';
import { TOLERATED_SLIP } from './extent.ts';
import type { Within } from './grid.ts';
import { boxRound, cornersOf, type Lattice, latticeWithin, partOf, pitchOf, placeAt, turned } from './lattice.ts';
import { glanceAt, scaleFor, USUAL_AREA_PX } from './nodes.ts';
import type { Photo } from './photo.ts';
import { latticesIn } from './search.ts';
import { Survey } from './survey.ts';

const SURROUNDINGS = 0.08;
/** In cells. A corner that is further from a node is not one of that lattice. */
const MOST_MISPLACED = 0.45;
const LEAST_CELL_PX = 3;

export function* surveysWithin(photo: Photo, { corners, size, inset = 0 }: Within): Generator<Survey> {
  const given = size && latticeWithin(corners, size, inset);
  if (given && pitchOf(given) >= LEAST_CELL_PX) yield settled(photo, given);

  const { left, top, right, bottom } = boxRound(corners);
  const margin = SURROUNDINGS * Math.max(right - left, bottom - top);
  const box = { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
  // A few large cells are seen better from further off.
  for (const areaPx of [USUAL_AREA_PX, USUAL_AREA_PX / 9]) {
    for (const found of latticesIn(glanceAt(photo, box, scaleFor(box, areaPx)))) {
      const lattice = between(found, corners, inset);
      if (lattice && (!size || (lattice.width === size.width && lattice.height === size.height)))
        yield settled(photo, lattice);
    }
  }
}

function settled(photo: Photo, lattice: Lattice): Survey {
  const survey = new Survey(photo, lattice);
  return survey.adjusted.slip < TOLERATED_SLIP ? survey : new Survey(photo, survey.adjusted.lattice);
}

/** The part of a lattice whose corners these are, turned as they are. */
function between(found: Lattice, corners: Quad, inset: number): Lattice | undefined {
  const { left, top, right, bottom } = boxRound(corners.map((corner) => placeAt(found, corner)));
  const part = partOf(found.toPicture, {
    left: Math.round(left - inset),
    top: Math.round(top - inset),
    right: Math.round(right + inset),
    bottom: Math.round(bottom + inset),
  });
  if (!(Math.min(part.width, part.height) >= 2 && Math.max(part.width, part.height) <= MAX_GRID_SIDE)) return undefined;
  return [0, 1, 2, 3]
    .map((quarters) => turned(part, quarters))
    .find((way) =>
      cornersOf(way, inset).every(
        (corner, at) => distance(corner, corners[at]!) < MOST_MISPLACED * Math.SQRT2 * pitchOf(way),
      ),
    );
}

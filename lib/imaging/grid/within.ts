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
/** In cells. Corners that were clicked are further off, and the finder places those better. */
const EXACT = 0.1;
const LEAST_CELL_PX = 3;

export function* surveysWithin(photo: Photo, { corners, size, inset = 0 }: Within): Generator<Survey> {
  const given = size && latticeWithin(corners, size, inset);
  const asGiven = given && pitchOf(given) >= LEAST_CELL_PX ? settled(photo, given) : undefined;
  const isExact = asGiven && isWithin(EXACT, asGiven.adjusted.lattice, corners, inset);
  if (isExact) yield asGiven;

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
    if (asGiven && !isExact && areaPx === USUAL_AREA_PX) yield asGiven;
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
    .find((way) => isWithin(MOST_MISPLACED * Math.SQRT2, way, corners, inset));
}

const isWithin = (cells: number, lattice: Lattice, corners: Quad, inset: number) =>
  cornersOf(lattice, inset).every((corner, at) => distance(corner, corners[at]!) < cells * pitchOf(lattice));

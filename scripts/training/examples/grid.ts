import { between, clamp, type Mapping, type Point, rotate } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import { type Lattice, pitchOf, quartersToUpright, turned } from '../../../lib/imaging/grid/lattice.ts';
import { levelsIn } from '../../../lib/imaging/grid/network.ts';
import { CELL_PX, OFFSET_UNIT, viewOfCells } from '../../../lib/imaging/grid/survey.ts';
import type { Dice } from '../../../lib/specimens/dice.ts';
import type { Pictures } from '../../../lib/specimens/specimen.ts';
import type { Example, Seen } from './seen.ts';

/** In cells. The trainer cuts squares of the least size out of each view. */
const SIDE = { least: 10, most: 16 };
const MARGIN = 2;
/** Each place has a byte for whether it is inside, two for its offset, and up to five classes, counted from 1 through all layers. */
const [INSIDE, ACROSS, FIRST_CLASS, BYTES] = [0, 1, 3, 8];
const OFFSET_PARTS = 20;
const NO_GAME = 'none';

/** The grid as the finder gives it, a little off; and sometimes a lattice that is not the grid's, which the gate must refuse. */
export function gridExamples(seen: Seen, layers: Pictures['layers'], dice: Dice): Example[] {
  if (!seen.truth) return dice.chance(0.5) ? [falseExample(seen, anyLattice(seen, dice), dice)] : [];
  const mistaken = dice.chance(0.12) ? [falseExample(seen, mistakenFor(seen.truth.lattice, dice), dice)] : [];
  return [trueExample(seen, layers, dice), ...mistaken];
}

function trueExample(seen: Seen, declared: Pictures['layers'], dice: Dice): Example {
  const { specimen, photo, isCovered, spoilt } = seen;
  const { lattice, places, hasNoTop, width, height } = seen.truth!;
  let quarters = hasNoTop ? quartersToUpright(lattice) : 0;
  if (dice.chance(hasNoTop ? 0.15 : 0.25)) quarters = dice.whole(0, 3);
  const shown = turned(lattice, quarters);
  const toUpright = turned({ width, height, toPicture: (place) => place }, quarters).toPicture;
  const slipAt = slipOver(shown, dice);
  const slipped: Mapping = ([x, y]) => shown.toPicture([x - slipAt([x, y])[0], y - slipAt([x, y])[1]]);

  const layers = Object.entries(declared).map(([name, classes]) => [name, [...classes, SOMETHING_ELSE]] as const);
  const signs = layers.flatMap(([name, classes]) => classes.map((value) => `${name} ${value}`));
  const labelled = new Map<string, typeof places>();
  // A game's signs may have a top, and it is read again once it is upright.
  for (const place of hasNoTop || quarters === 0 ? places : [])
    labelled.set(place.at.join(), [...(labelled.get(place.at.join()) ?? []), place]);
  const slackPx = 0.1 * pitchOf(lattice);
  const example = exampleOf(seen, { ...shown, toPicture: slipped }, dice, (place, labels) => {
    if (isWithin(shown, place))
      labels.set([1, ...slipAt(place).map((part) => Math.round(128 + (OFFSET_PARTS * part) / OFFSET_UNIT))], INSIDE);
    const here = labelled.get(toUpright(place).join());
    if (!here) return;
    const pixel = shown.toPicture(place);
    const isHidden = !photo.holds(pixel, slackPx) || isCovered(pixel);
    if (isHidden) labels.fill(0, ACROSS, FIRST_CLASS);
    here.forEach(({ layer, value }, slot) => {
      if (!signs.includes(`${layer} ${value}`)) throw new Error(`The layer ${layer} has no class "${value}".`);
      labels[FIRST_CLASS + slot] = 1 + signs.indexOf(`${layer} ${isHidden ? SOMETHING_ELSE : value}`);
    });
  });
  const facts = { kind: specimen.kind ?? NO_GAME, isTrue: true, hasNoTop, isBlurred: spoilt === 'blurred' };
  return {
    ...example,
    facts: { ...example.facts, ...facts, layers: Object.fromEntries(layers), quarters: (4 - quarters) % 4 },
  };
}

function falseExample(seen: Seen, lattice: Lattice, dice: Dice): Example {
  const example = exampleOf(
    seen,
    lattice,
    dice,
    (place, labels) => (labels[INSIDE] = Number(isWithin(lattice, place))),
  );
  const facts = { kind: NO_GAME, isTrue: false, hasNoTop: true, isBlurred: seen.spoilt === 'blurred', quarters: 0 };
  return { ...example, facts: { ...example.facts, ...facts } };
}

const isWithin = ({ width, height }: Lattice, [x, y]: Point) => x >= 0 && y >= 0 && x <= width && y <= height;

function exampleOf(
  { photo }: Seen,
  lattice: Lattice,
  dice: Dice,
  label: (place: Point, labels: Buffer) => void,
): Example {
  const [across, down] = [lattice.width, lattice.height].map((cells) => {
    const wanted = cells + 2 * MARGIN;
    const length = clamp(wanted, SIDE.least, SIDE.most);
    return { length, first: -MARGIN + (length < wanted ? dice.pick([0, wanted - length]) : -((length - wanted) >> 1)) };
  });
  const view = viewOfCells(photo, lattice, [across!.first, down!.first], [across!.length, down!.length]);
  const [columns, rows] = [2 * across!.length, 2 * down!.length];
  const labels = Buffer.alloc(BYTES * columns * rows);
  for (const at of range(columns * rows)) {
    const place: Point = [across!.first + (at % columns) / 2, down!.first + Math.floor(at / columns) / 2];
    label(place, labels.subarray(BYTES * at, BYTES * (at + 1)));
  }
  const facts = { width: CELL_PX * across!.length, height: CELL_PX * down!.length, ...levelsIn(view) };
  return { bytes: [view.getData(), labels], facts };
}

/** How far, in cells, the true place lies from each place of the view. */
function slipOver({ width, height }: Lattice, dice: Dice): Mapping {
  const spread = dice.pick([0.02, 0.04, 0.06, 0.1, 0.15, 0.27]);
  const [a, b, c, d] = range(4).map((): Point => [dice.around(spread), dice.around(spread)]);
  return ([x, y]) =>
    between(between(a!, b!, clamp(x / width, 0, 1)), between(c!, d!, clamp(x / width, 0, 1)), clamp(y / height, 0, 1));
}

/** Half a cell aside, too fine or too coarse, or along the diagonals. */
function mistakenFor({ width, height, toPicture }: Lattice, dice: Dice): Lattice {
  const way = dice.next();
  if (way < 0.35) {
    const [across, down] = dice.pick([
      [0.5, 0.5],
      [0.5, 0.5],
      [0.5, 0],
      [0, 0.5],
    ]);
    return { width: width - 1, height: height - 1, toPicture: ([x, y]) => toPicture([x + across, y + down]) };
  }
  if (way < 0.43) {
    const side = Math.max(2, Math.min(width, height) >> 1);
    return { width: side, height: side, toPicture: ([x, y]) => toPicture([side + x - y, x + y]) };
  }
  const miscounted = [-1, 1, 2].map((more) => width / (width + more));
  const factor = dice.pick([0.5, 0.5, 2, 2, 3, dice.between(0.6, 0.85), dice.between(1.2, 1.6), ...miscounted]);
  const [across, down] = dice.pick([
    [factor, factor],
    [factor, factor],
    [factor, 1],
    [1, factor],
  ]);
  const cellsIn = (length: number, step: number) => Math.max(2, Math.round(length / step));
  return {
    width: cellsIn(width, across),
    height: cellsIn(height, down),
    toPicture: ([x, y]) => toPicture([x * across, y * down]),
  };
}

function anyLattice({ photo: { picture } }: Seen, dice: Dice): Lattice {
  const cells = dice.whole(4, 14);
  const pitch = (Math.min(picture.width, picture.height) * dice.between(0.4, 0.95)) / cells;
  const angle = dice.chance(0.5) ? 0 : dice.around(0.5);
  const toPicture: Mapping = ([x, y]) => {
    const [across, down] = rotate([(x - cells / 2) * pitch, (y - cells / 2) * pitch], angle);
    return [picture.width / 2 + across, picture.height / 2 + down];
  };
  return { width: cells, height: cells, toPicture };
}

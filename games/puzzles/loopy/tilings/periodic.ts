// The tilings that repeat. A game ID gives clues in the order in which the app lays its cells, on whole coordinates.
import { plus } from '../../../../lib/geometry/vectors.ts';
import { type Point, range } from '../../kit/index.ts';

/** One of the `columns` by `rows` that a tiling is made of. */
interface Block {
  x: number;
  y: number;
  isOddRow: boolean;
  isOddColumn: boolean;
  /** Whether there is another beside it. */
  left: boolean;
  right: boolean;
  above: boolean;
  below: boolean;
}

export interface Periodic {
  /** How many of its coordinates make one of the app's tiles, by which lines and digits are sized. */
  tile: number;
  /** The least that the app allows of the shorter side, and of the longer. */
  least: [number, number];
  /** Where a block lies, and the cells that it has, from there. */
  lay(this: void, block: Block): [origin: Point, cells: (Point[] | false)[]];
}

/** Half a side of 30, and nearly the height of a triangle with that side. */
const [A, B] = [15, 26];
const ACROSS = [2 * A, B, A, 0, -A, -B, -2 * A, -B, -A, 0, A, B];

/** Clockwise from a corner. The first side heads so many twelfths of a turn clockwise from the right. */
const regular = (sides: number) => (x: number, y: number, heading: number) =>
  range(sides - 1).reduce<Point[]>(
    (corners, side) => {
      const way = heading + (12 / sides) * side;
      return [...corners, plus(corners.at(-1)!, [ACROSS[way % 12]!, ACROSS[(way + 9) % 12]!])];
    },
    [[x, y]],
  );
const [triangle, square, hexagon] = [regular(3), regular(4), regular(6)];
const [HEXAGON, DODECAGON] = [hexagon(-A, -B, 0), regular(12)(A, -2 * A - B, 1)];

const polygon = (...coordinates: number[]) =>
  range(coordinates.length / 2).map((at) => coordinates.slice(2 * at, 2 * at + 2) as Point);

const KITE_RING = polygon(2 * B, 0, 2 * B, 2 * A, B, 3 * A, 0, 4 * A, -B, 3 * A, -2 * B, 2 * A);
const KITES = range(6).map((kite): Point[] => [
  [0, 0],
  ...range(3, 2 * kite).map((at): Point => KITE_RING[at % 6]!.map((one) => (at % 12 < 6 ? one : -one)) as Point),
]);

const SPOKES = polygon(-15, 78, 60, 52, 75, -26, 15, -78, -60, -52, -75, 26);
const PETALS = SPOKES.map((one, at): Point[] => {
  const next = SPOKES[(at + 1) % 6]!;
  return [[0, 0], plus(one, one), plus(plus(one, one), next), plus(plus(next, next), one), plus(next, next)];
});

/** Where every other row is shifted to the right: whether the rows above and below have a block on that side. */
const toLeft = ({ left, isOddRow }: Block) => left || isOddRow;
const toRight = ({ right, isOddRow }: Block) => right || !isOddRow;
const onBothSides = (block: Block) => toLeft(block) && toRight(block);
const inShiftedRow = ({ x, y, isOddRow }: Block, across: number, down: number): Point => [
  across * (x + (isOddRow ? 0.5 : 0)),
  down * y,
];
const inShiftedColumn = ({ x, y, isOddColumn }: Block, across: number, down: number): Point => [
  across * x,
  down * (y + (isOddColumn ? 0.5 : 0)),
];

/** Each under the number that a game ID gives it. */
export const PERIODIC: Record<number, Periodic> = {
  // Triangular, as IDs spell it without "0_".
  1: {
    tile: 18,
    least: [3, 3],
    lay: (at) => [
      inShiftedRow(at, 2 * A, B),
      at.isOddRow ? [triangle(0, 0, 2), triangle(0, 0, 0)] : [triangle(0, 0, 0), triangle(2 * A, 0, 2)],
    ],
  },
  // Honeycomb.
  2: { tile: 45, least: [3, 3], lay: (at) => [inShiftedColumn(at, 3 * A, 2 * B), [HEXAGON]] },
  // Snub-square.
  3: {
    tile: 18,
    least: [3, 3],
    lay: ({ x, y, left, above }) => [
      [(A + B) * x, (A + B) * y],
      (x + y) % 2
        ? [square(A, 0, 1), left && triangle(A, 0, 4), above && triangle(A, 0, 11)]
        : [square(B, 0, 2), left && triangle(0, A, 2), above && triangle(0, -A, 1)],
    ],
  },
  // Cairo.
  4: {
    tile: 40,
    least: [3, 4],
    lay: ({ x, y, left, above }) => [
      [62 * x, 62 * y],
      (x + y) % 2
        ? [
            above && polygon(14, -31, 48, -31, 62, 0, 31, 14, 0, 0),
            left && polygon(0, 0, 31, 14, 31, 48, 0, 62, -14, 31),
          ]
        : [
            above && polygon(0, 0, 31, -14, 62, 0, 48, 31, 14, 31),
            left && polygon(0, 0, 14, 31, 0, 62, -31, 48, -31, 14),
          ],
    ],
  },
  // Great-hexagonal.
  5: {
    tile: 18,
    least: [3, 3],
    lay: ({ left, right, below, ...at }) => [
      inShiftedColumn({ ...at, left, right, below }, 3 * A + B, 2 * A + 2 * B),
      [
        HEXAGON,
        below && square(-A, B, 0),
        right && (below || !at.isOddColumn) && square(2 * A, 0, 1),
        left && (below || !at.isOddColumn) && square(-2 * A, 0, 2),
        right && below && triangle(A, B, 1),
        left && below && triangle(-A, B, 3),
      ],
    ],
  },
  // Octagonal.
  6: {
    tile: 40,
    least: [3, 3],
    lay: ({ x, y, left, above }) => [
      [99 * x, 99 * y],
      [
        polygon(29, 0, 70, 0, 99, 29, 99, 70, 70, 99, 29, 99, 0, 70, 0, 29),
        left && above && polygon(0, -29, 29, 0, 0, 29, -29, 0),
      ],
    ],
  },
  // Kites.
  7: { tile: 40, least: [3, 3], lay: (at) => [inShiftedRow(at, 4 * B, 6 * A), KITES] },
  // Floret, which is laid upwards.
  8: {
    tile: 150,
    least: [1, 2],
    lay: ({ x, y, isOddColumn, above, below }) => [
      [315 * x, (isOddColumn ? 182 : 0) - 364 * y],
      isOddColumn || below || !above ? PETALS : [],
    ],
  },
  // Dodecagonal.
  9: {
    tile: 26,
    least: [2, 2],
    lay: (at) => [
      inShiftedRow(at, 4 * A + 2 * B, 3 * A + 2 * B),
      [
        DODECAGON,
        at.below && onBothSides(at) && triangle(A, 2 * A + B, 4),
        at.above && onBothSides(at) && triangle(-A, -2 * A - B, 10),
      ],
    ],
  },
  // Great-dodecagonal.
  10: {
    tile: 26,
    least: [2, 2],
    lay: (at) => [
      inShiftedRow(at, 6 * A + 2 * B, 3 * A + 3 * B),
      [
        DODECAGON,
        at.below && onBothSides(at) && hexagon(A, 2 * A + B, 2),
        at.above && onBothSides(at) && hexagon(-A, -2 * A - B, 8),
        at.right && square(2 * A + B, -A, 0),
        at.above && toRight(at) && square(A, -2 * A - B, 10),
        at.above && toLeft(at) && square(-A - B, -A - B, 8),
      ],
    ],
  },
  // Great-great-dodecagonal.
  13: {
    tile: 26,
    least: [2, 2],
    lay: (at) => [
      inShiftedRow(at, 4 * A + 4 * B, 6 * A + 2 * B),
      [
        DODECAGON,
        at.above && toRight(at) && hexagon(A + 2 * B, -4 * A - B, 3),
        at.right && hexagon(2 * A + 3 * B, -A, 3),
        at.below && toRight(at) && hexagon(A + 2 * B, 2 * A + B, 3),
        at.above && at.right && square(A + 2 * B, -2 * A - B, 2),
        at.below && at.right && square(2 * A + 2 * B, 2 * A, 4),
        at.below && onBothSides(at) && square(A, 2 * A + B, 3),
        at.below && at.left && square(-2 * A - B, A, 2),
        at.above && at.left && square(-A - B, -A - B, 4),
        at.above && onBothSides(at) && square(A, -4 * A - B, 3),
        at.above && at.right && triangle(3 * A + 2 * B, -2 * A - B, 4),
        at.below && at.right && triangle(3 * A + 2 * B, 2 * A + B, 6),
      ],
    ],
  },
  // Kagome.
  14: {
    tile: 18,
    least: [3, 3],
    lay: (at) => [
      inShiftedRow(at, 4 * A, 2 * B),
      [
        hexagon(A, -B, 2),
        (at.right || (!at.isOddRow && at.above)) && triangle(3 * A, -B, 4),
        (at.right || (!at.isOddRow && at.below)) && triangle(3 * A, B, 6),
        !at.left && at.isOddRow && triangle(-A, -B, 4),
        !at.left && at.isOddRow && at.below && triangle(-A, B, 6),
      ],
    ],
  },
  // Compass-dodecagonal.
  15: {
    tile: 26,
    least: [2, 2],
    lay: ({ x, y, right, below }) => [
      [(4 * A + 2 * B) * x, (4 * A + 2 * B) * y],
      [DODECAGON, ...(right && below ? COMPASS : [])],
    ],
  },
};

const COMPASS = [
  triangle(2 * A + B, A, 2),
  triangle(3 * A + 2 * B, 2 * A + B, 5),
  triangle(3 * A + B, 3 * A + B, 4),
  triangle(A + B, A + B, 3),
  square(3 * A + B, A + B, 3),
];

export const cellsOf = ({ lay }: Periodic, columns: number, rows: number): Point[][] =>
  range(rows).flatMap((y) =>
    range(columns).flatMap((x) => {
      const beside = { left: x > 0, right: x < columns - 1, above: y > 0, below: y < rows - 1 };
      const [origin, cells] = lay({ x, y, isOddRow: y % 2 === 1, isOddColumn: x % 2 === 1, ...beside });
      return cells.filter((cell) => cell !== false).map((cell) => cell.map((corner) => plus(origin, corner)));
    }),
  );

/** Triangular as it is dealt today, in which no triangle hangs by one side. */
export const evenTriangles = (columns: number, rows: number): Point[][] =>
  range(rows).flatMap((y) => {
    const laid = (x: number, pointsDown: boolean) => triangle(A * x, B * (pointsDown ? y : y + 1), pointsDown ? 0 : 10);
    const long = range(columns + 1).map((x) => laid(2 * x, y % 2 === 1));
    const short = range(columns).map((x) => laid(2 * x + 1, y % 2 === 0));
    return [...(y % 2 === 0 && y === rows - 1 ? long.slice(1, -1) : long), ...short];
  });

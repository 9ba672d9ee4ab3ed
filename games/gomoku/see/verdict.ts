import { Failure } from '../../../contracts/messages/failure.ts';
import { type Point, rectangle, rounded } from '../../../contracts/messages/geometry.ts';
import { firstFew } from '../../../contracts/messages/listing.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { type Choice, confidenceOf, likeliest } from '../../../lib/imaging/grid/choice.ts';
import { SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import { COLOURS, SURE } from '../rules/board.ts';
import type { BoardScene } from '../schemas/scene.ts';
import { MARKS } from './classes.ts';
import { columnAndRow, insetOf, isStone, nameOf, type Points } from './points.ts';

/** Fewer covered points than this are a doubt, and not a hand. */
const OCCLUDING_POINTS = 3;
/** A bowl may lean this far over a corner, where nobody plays five in a row: the point itself and the two beside it. */
const CORNER_STEPS = 1;
const MAX_POINTS_NAMED = 8;

const isForeign = (choice: Choice) => likeliest(choice) === SOMETHING_ELSE;

const stoneOddsOf = ({ options }: Choice) =>
  options.reduce((sum, { value, cost }) => sum + (COLOURS.some((colour) => colour === value) ? Math.exp(-cost) : 0), 0);

/**
 * The stones on a board's `points`, given what lies `between` them. Fails as `occluded`, and unless doubts are kept, as
 * `unsure`.
 */
export function verdictOn(
  board: Points,
  between: Points,
  { keepDoubts, isBlurred }: { keepDoubts?: boolean; isBlurred: boolean },
): Pick<BoardScene, 'rows' | 'confidences' | 'confidence' | 'hidden'> {
  const { size, choices } = board;
  const ceilings = ceilingsBesideStrays(board, between);
  const points = choices.map((choice, index) => {
    const [column, row] = columnAndRow(index, size);
    const isInCorner = Math.min(column, size - 1 - column) + Math.min(row, size - 1 - row) <= CORNER_STEPS;
    const nearestEnd = (line: number) => (line < size / 2 ? 0 : size - 1);
    const corner = choices[nearestEnd(row) * size + nearestEnd(column)]!;
    const confidence = Math.min(confidenceOf(choice), ceilings.get(choice) ?? 1);
    // Beside a covered corner, a doubtful stone is the bowl's rim, which is as round. So is a doubt that is of no stone.
    const isBowlsEdge =
      isInCorner &&
      confidence < SURE &&
      (isForeign(corner) || (!ceilings.has(choice) && stoneOddsOf(choice) < 1 - SURE));
    const isCovered = isForeign(choice) || isBowlsEdge;
    return {
      name: nameOf([column, row], size),
      mark: MARKS[isCovered ? 'empty' : likeliest(choice)],
      isCovered,
      isInCorner,
      confidence: isCovered ? 0 : rounded(confidence, 2),
    };
  });
  const listed = (some: typeof points) => {
    const names = some.map(({ name }) => name);
    return firstFew(names, MAX_POINTS_NAMED, ' ');
  };

  const covered = points.filter(({ isCovered }) => isCovered);
  const hidden = covered.filter(({ isInCorner }) => isInCorner);
  if (covered.length >= OCCLUDING_POINTS && covered.length > hidden.length) {
    throw new Failure('occluded', `A hand or something else covers the board at ${listed(covered)}; take it away.`);
  }
  const doubtful = points.filter((point) => point.confidence < SURE && !hidden.includes(point));
  if (doubtful.length > 0 && !keepDoubts) {
    const advice = isBlurred
      ? 'the picture is blurred, so focus the camera, and hold it still'
      : 'centre the stones, or change the light';
    throw new Failure('unsure', `It is not clear what is on ${listed(doubtful)}; ${advice}.`);
  }
  const rows = range(size).map((row) => points.slice(row * size, (row + 1) * size));
  return {
    rows: rows.map((row) => row.map(({ mark }) => mark).join('')),
    confidences: rows.map((row) => row.map(({ confidence }) => confidence)),
    confidence: Math.min(...points.map(({ confidence }) => confidence)),
    ...(covered.length > 0 && { hidden: covered.map(({ name }) => name) }),
  };
}

/** A stone that lies between empty points may be meant for any of them, so none is surer than that stone is absent. */
function ceilingsBesideStrays({ size, inSquares, choices }: Points, between: Points): Map<Choice, number> {
  const inset = insetOf(inSquares);
  const isOnBoard = (point: Point) => point.every((line) => line >= 0 && line < size);
  const ceilings = between.choices.filter(isStone).flatMap((stray) => {
    const around = rectangle(1, 1, stray.place[0] - 0.5 - inset, stray.place[1] - 0.5 - inset)
      .filter(isOnBoard)
      .map(([column, row]) => choices[row * size + column]!);
    return around.some(isStone) ? [] : around.map((point) => [point, 1 - confidenceOf(stray)] as const);
  });
  return new Map(ceilings);
}

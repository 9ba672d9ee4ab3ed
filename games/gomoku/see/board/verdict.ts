import { Failure } from '../../../../contracts/messages/failure.ts';
import { rounded } from '../../../../contracts/messages/geometry.ts';
import { firstFew } from '../../../../contracts/messages/listing.ts';
import { range } from '../../../../lib/geometry/statistics.ts';
import { printPoint, SURE } from '../../rules/board.ts';
import type { BoardScene } from '../../schemas/scene.ts';
import type { Content } from './layers.ts';
import type { Reading } from './points.ts';
import { placeOf, type Position } from './position.ts';

const MARKS: Record<Content, string> = { empty: '.', black: 'X', white: 'O', foreign: '.' };
/** Fewer covered points than this are a doubt, and not a hand. */
const OCCLUDING_POINTS = 3;
/** A bowl may lean this far over a corner, where nobody plays five in a row: the point itself and the two beside it. */
const CORNER_STEPS = 1;
const MAX_POINTS_NAMED = 8;

const mayBeCovered = ({ content, confidence, stone }: Reading) =>
  content === 'foreign' || (confidence < SURE && stone < 1 - SURE);

/** The stones of a position. Fails as `occluded`, and unless doubts are kept, as `unsure`. */
export function verdictOn(
  { size, readings }: Position,
  keepDoubts = false,
): Pick<BoardScene, 'rows' | 'confidences' | 'confidence' | 'hidden'> {
  const points = readings.map((reading, at) => {
    const { content, confidence } = reading;
    const [column, row] = placeOf(at, size);
    const fromCorner = Math.min(column, size - 1 - column) + Math.min(row, size - 1 - row);
    const isInCorner = fromCorner <= CORNER_STEPS;
    const nearestEnd = (line: number) => (line < size / 2 ? 0 : size - 1);
    const corner = readings[nearestEnd(row) * size + nearestEnd(column)]!;
    // Beside a covered corner, a doubtful stone is the bowl's rim, which is as round.
    const isCovered =
      content === 'foreign' || (isInCorner && confidence < SURE && [reading, corner].some(mayBeCovered));
    return {
      name: printPoint({ column, row: size - 1 - row }),
      mark: MARKS[isCovered ? 'empty' : content],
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
    throw new Failure(
      'unsure',
      `It is not clear what is on ${listed(doubtful)}; centre the stones, or change the light.`,
    );
  }
  const rows = range(size).map((row) => points.slice(row * size, (row + 1) * size));
  return {
    rows: rows.map((row) => row.map(({ mark }) => mark).join('')),
    confidences: rows.map((row) => row.map(({ confidence }) => confidence)),
    confidence: Math.min(...points.map(({ confidence }) => confidence)),
    ...(covered.length > 0 && { hidden: covered.map(({ name }) => name) }),
  };
}

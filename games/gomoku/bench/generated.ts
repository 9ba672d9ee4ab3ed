import { mapQuad, rectangle } from '../../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../../contracts/pictures/frame.ts';
import { photograph } from '../../../lib/specimens/camera/photograph.ts';
import { gridToCanvas } from '../../../lib/specimens/camera/subject.ts';
import { seededDice } from '../../../lib/specimens/dice.ts';
import type { LabelledGrid } from '../../../lib/specimens/specimen.ts';
import { drawBoard } from '../pictures/board.ts';
import { anyRows, anySize } from '../pictures/position.ts';
import { insetOf } from '../see/points.ts';
import { MIN_FOUND_SIZE } from '../see/read-board.ts';
import type { LabelledPhoto } from './labelled.ts';

const FRAME: PictureSize = { widthPx: 1280, heightPx: 720 };

/** In a style that training never sees. Every tenth has its stones in the squares. */
export async function generatedPhoto(seed: number): Promise<LabelledPhoto> {
  const dice = seededDice(seed);
  const inSquares = seed % 10 === 5;
  const rows = anyRows(anySize(dice), inSquares ? 1 : 0, dice);
  const specimen = drawBoard(dice, 'unseen', { rows, inSquares });
  const { bytes, toPicture } = await photograph(specimen, dice, { size: FRAME, unspoilt: true });
  const [span, inset] = [rows.length - 1, insetOf(inSquares)];
  const toCanvas = gridToCanvas(specimen.grid as LabelledGrid);
  const corners = mapQuad(rectangle(span, span, inset, inset), (corner) => toPicture(toCanvas(corner)));
  return { name: `seed ${seed}`, bytes, rows, corners, hasHand: false, needsCorners: rows.length < MIN_FOUND_SIZE };
}

// A camera's reading of a board, point by point. Free of zod, for the console.
import type { Content, Correction, Position } from '../../schemas/messages.ts';
import { COLOURS, type Point, printPoint, SURE } from '../board.ts';

const CONTENTS: Record<string, Content> = { X: 'black', O: 'white', '.': 'empty' };

export interface Seen {
  point: Point;
  name: string;
  /** The camera's word. */
  reads: Content;
  /** After a person's correction. */
  content: Content;
  isSure: boolean;
}

export function pointsOf(board: { rows: string[]; confidences: number[][] }, corrections: Correction[] = []): Seen[] {
  return board.rows.flatMap((letters, fromTop) =>
    [...letters].map((letter, column) => {
      const point = { column, row: board.rows.length - 1 - fromTop };
      const [name, reads] = [printPoint(point), CONTENTS[letter]!];
      const correction = corrections.find((each) => each.point === name && each.reads === reads);
      const isSure = !!correction || board.confidences[fromTop]![column]! >= SURE;
      return { point, name, reads, content: correction?.content ?? reads, isSure };
    }),
  );
}

/** The side with fewer stones is to move, and black when they are level. */
export function positionOf(seen: Seen[]): Position {
  const [black = [], white = []] = COLOURS.map((colour) => namesOf(seen.filter(({ content }) => content === colour)));
  return { black, white, toMove: black.length > white.length ? 'white' : 'black' };
}

export const namesOf = (seen: Seen[]): string[] => seen.map(({ name }) => name);

import type { Mapping, Point, Quad } from '../../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../../contracts/pictures/frame.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import type { Mat } from '../opencv.ts';
import type { Choice } from './choice.ts';

/** The class, and the text, of what is none of a game's own things: a finger, glare, another game's sign. */
export const SOMETHING_ELSE = '?';

/** A kind is a game's name, perhaps with a variant after a slash. */
export const gameOf = (kind: string): string => kind.split('/')[0]!;

/** In grid units. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A grid in a picture, upright. Places are in grid units: its top left corner is (0, 0), and a cell is 1 wide. */
export interface Grid extends GridSize {
  /** What the gate takes it for, and how surely. */
  kind: string;
  confidence: number;
  /** The probability that the gate gives any game, for rules to choose between two that look alike. */
  oddsOf(game: string): number;
  /** The games that the gates of the other sets of networks take it for. It takes a look by each. */
  rivals(): string[];
  /** So much that blur is the cause of any doubt. */
  isBlurred: boolean;
  picture: PictureSize;
  /** Where its outermost lines cross, in the pixels of the picture before it was shrunk. */
  corners: Quad;
  /** To those pixels, along the curve of the page. */
  toPicture: Mapping;
  /** What a layer holds at a whole or half unit, up to 1 outside the grid. `SOMETHING_ELSE` is among the options. */
  classesAt(layer: string, place: Point): Choice;
  /** What is written in each box, among the texts that it `allows`, the empty text and `SOMETHING_ELSE`. */
  textsIn(boxes: { box: Box; allows: (text: string) => boolean }[]): Choice[];
  /** A box in colour, seen square on, for what lies beside the grid. Both sizes are multiples of 8. */
  view(box: Box, widthPx: number, heightPx: number): Mat;
  /** The same grid, with what was its left side on top. */
  turned(): Grid;
  /** The same grid, with left and right exchanged. The network errs in other places when it looks at that. */
  mirrored(): Grid;
}

export interface Within {
  corners: Quad;
  size?: GridSize;
  /** How far the corners lie inside the outermost lines: 0.5 for the middles of the corner cells. */
  inset?: number;
}

/** What a game looks for, and what it knows already. Sizes count cells, and corners are those of the outermost lines. */
export interface Sought {
  kinds: string[];
  /** The caller has said which game it is, so the gate refuses only what is plainly something else. */
  isNamed: boolean;
  /** Rules will check what is read, so a grid that the gate is in two minds about is worth reading. */
  isChecked?: boolean;
  /** What it must hold is known, and will be checked, which proves more than the gate can. */
  isKnown?: boolean;
  /** Those that it may have, either way up. */
  allows?: (size: GridSize) => boolean;
  /** Where it is: no other grid is looked for, and it may be a part of a larger one. */
  within?: Within;
  /** Where it last was. */
  near?: GridSize & { corners: Quad };
}

export const fits = ({ allows }: Sought, { width, height }: GridSize): boolean =>
  !allows || allows({ width, height }) || allows({ width: height, height: width });

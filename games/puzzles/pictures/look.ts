import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import type { Box } from '../../../lib/imaging/grid/grid.ts';
import type { Dice, Rgb } from '../../../lib/specimens/dice.ts';
import type { Puzzle } from '../schemas/scene.ts';

/** Colours by their parts, from 0 to 255. */
export interface Theme {
  isDark: boolean;
  paper: Rgb;
  ink: Rgb;
  /** Of a grid that is drawn nearly as strongly as its clues, and of one that is not. */
  line: Rgb;
  faint: Rgb;
  /** What a player writes, in earnest and in pencil. */
  entry: Rgb;
  note: Rgb;
  error: Rgb;
  /** What the rules call so. On dark paper, black is a grey. */
  black: Rgb;
  white: Rgb;
  /** Dark, middle and light, whatever the paper. */
  tones: [Rgb, Rgb, Rgb];
  /** The paper, with this share of ink. */
  shade: (share: number) => Rgb;
  /** What the theme makes of one of the app's own colours, for a thing and for the ground under it. */
  paint: (colour: Rgb) => Rgb;
  wash: (colour: Rgb) => Rgb;
  /** The lit side, and the other. */
  bevel: (colour: Rgb) => [Rgb, Rgb];
}

/** How the app draws one puzzle. */
export interface Look {
  /** The set of networks that learns it, if that is not `collection`. */
  networks?: string;
  /** Of many sizes, and quick to deal. */
  presets: string[];
  /** A game ID with what it leaves out of its preset, if that changes the drawing. Only a saved game can say so. */
  asSaved?: (id: string, preset: string) => string;
  /** By the app's numbers. */
  colours: (theme: Theme) => Rgb[];
  /** The number of the colour that only the grid's lines have, if there is one. They can then be redrawn. */
  ruling?: number;
  /** Where the first lines cross, if that is not half a tile and half a pixel from the corner. */
  originPx?: (tile: number, id: string) => number | Point;
  /** From one cell to the next, if that is not a tile. */
  pitchPx?: (tile: number) => number;
  /** The tile that the app draws when it is asked for so many pixels, if it allows only some. */
  tileOf?: (px: number) => number;
  nodesForm?: { environment: Record<string, string>; originPx: (tile: number) => number };
  /** The desktop app sets some texts higher than its other ports, by up to `by` cells. */
  raised?: { by: number; boxes: (id: string) => Box[] };
  /** Paints what a saved game cannot hold, such as a selection. The pen draws in grid units. */
  retouch?: (pen: SKRSContext2D, puzzle: Puzzle, dice: Dice) => void;
  hasKeypad?: boolean;
  hasSmallPrint?: boolean;
  /** Some ports draw a heavy line round it. */
  mayBeFramed?: boolean;
  /** How many cells its clues reach beyond each side. */
  margins?: (size: GridSize, id: string) => Box;
  /** So a negative of it is another puzzle. */
  tellsBlackFromWhite?: boolean;
}

export const hexOf = (colour: Rgb): string => Buffer.from(Uint8ClampedArray.from(colour)).toString('hex');

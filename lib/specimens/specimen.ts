// A game's facet `pictures`: how to make labelled pictures of itself, for training and testing the networks.
import type { Canvas, SKRSContext2D } from '@napi-rs/canvas';
import type { Mapping, Point, Quad } from '../../contracts/messages/geometry.ts';
import type { GridSize } from '../../contracts/pictures/grid-size.ts';
import type { Box } from '../imaging/grid/grid.ts';
import type { Dice } from './dice.ts';

/** Training never sees the fonts and themes of `unseen`, so a score on them tells how strangers' pictures fare. */
export type Styles = 'trained' | 'unseen';

/** The facet exports one of these, or a list. */
export interface Pictures {
  /** By default, the game's. */
  name?: string;
  /** The set of networks that learns them, if that is not the basic one. To other sets they are near misses. */
  networks?: string;
  /** Its part of all training pictures, against that of the others. */
  weight: number;
  /** The classes of each layer, by a name that no other game uses. `SOMETHING_ELSE` is added to each. */
  layers: Record<string, string[]>;
  /** The same dice give the same specimen. */
  draw(dice: Dice, styles: Styles): Promise<Specimen> | Specimen;
  close?(): Promise<void>;
}

/** A drawing that lies flat, before any camera has seen it. */
export interface Specimen {
  /** What the gate should say: a game's name, perhaps with a variant after a slash. A near miss has none. */
  kind?: string;
  /** For telling failures apart. */
  style: string;
  canvas: Canvas;
  /** A `file` is a screenshot or a scan. The others are photographed: a screen with moire, paper curved, a solid flat. */
  medium: 'file' | 'screen' | 'paper' | 'solid';
  /** `unknown` if there may be a lattice, but not where. */
  grid?: LabelledGrid | 'unknown';
  /** Where other grids lie, such as a keypad or the next puzzle, in the canvas's pixels. Their nodes have no labels. */
  otherLattices?: Quad[];
  /** Long things that no lattice holds, as straight lines in the canvas's pixels. */
  rods?: [Point, Point][];
  /** Paints what stands on the drawing, in the picture's own pixels. `project` takes the canvas's, and a height in those. */
  raise?(picture: SKRSContext2D, project: (at: Point, height: number) => Point): void;
  /** The fields of the right answer of `tablehand read --json`. */
  answer?: Record<string, unknown>;
}

/** Places and boxes are in grid units: the top left corner is (0, 0), and a cell is 1 wide. */
export interface LabelledGrid extends GridSize {
  /** Where its outermost lines cross, in the canvas's pixels, clockwise from the top left. */
  corners: Quad;
  /** Turned, it is simply another one of its kind. */
  hasNoTop?: boolean;
  /** How far round it a picture must reach, if what stands there is not among its places and texts. */
  margin?: number;
  /** Each at a whole or half unit: a corner, the middle of an edge, or that of a cell. */
  places: { layer: string; at: Point; value: string }[];
  /** An empty text for a box with nothing written in it. */
  texts: { box: Box; text: string }[];
}

/** A specimen as the camera saw it. */
export interface Shot {
  specimen: Specimen;
  /** A JPEG or a PNG. */
  bytes: Buffer;
  /** From the canvas's pixels, through the page's curve and the lens. A pixel's middle is at .5. */
  toPicture: Mapping;
  /** Whether a hand, a pen or the like hides this point of the picture, or glare has washed it out. */
  isCovered: (at: Point) => boolean;
  /** What was done to it on purpose, so that a refusal is the right answer. */
  spoilt?: 'cut-off' | 'covered' | 'blurred';
}

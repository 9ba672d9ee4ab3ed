// The readers tell what they see through `probe?.…`. While nobody listens, not even the arguments are worked out.
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Choice } from '../grid/choice.ts';
import type { Grid } from '../grid/grid.ts';

export type Mesh = Pick<Grid, 'width' | 'height' | 'toPicture'>;

export interface TracedLayer {
  choices: Choice[];
  isDoubtful: (choice: Choice) => boolean;
  /** A sentence on what its signs mean. */
  key?: string;
}

/** The name of a row or a column, placed in grid units. */
export interface Ruler {
  at: Point;
  text: string;
}

/** What one reading came across, in the pixels of the picture before it was shrunk. A game may extend it. */
export class Trace {
  /** Absent if no grid was sought, since its corners were given. */
  found?: Point[];
  readonly lattices: Mesh[] = [];
  readonly refusals: string[] = [];
  reading?: { grid: Grid; layers: TracedLayer[]; rulers: Ruler[] };

  /** The crossings, corners and stones that the finder marked. */
  nodes(found: Point[]): void {
    this.found = found;
  }

  /** One that the nodes make, whether or not it is then taken. */
  lattice(mesh: Mesh): void {
    this.lattices.push(mesh);
  }

  /** Why a lattice, or a reading of it, was turned down. */
  refuse(reason: string): void {
    this.refusals.push(reason);
  }

  /** The one that is handed to a game. */
  grid(grid: Grid): void {
    this.reading = { grid, layers: [], rulers: [] };
  }

  /** Once for each layer, clues first. A value of `.` or nothing is drawn only if it is in doubt. */
  classes(grid: Grid, choices: Choice[], isDoubtful: TracedLayer['isDoubtful'], key?: string): void {
    if (this.reading?.grid !== grid) this.grid(grid);
    this.reading!.layers.push({ choices, isDoubtful, key });
  }

  /** After `classes`. */
  rulers(rulers: Ruler[]): void {
    this.reading!.rulers = rulers;
  }
}

export let probe: Trace | undefined;

export const listen = (trace?: Trace): void => void (probe = trace);

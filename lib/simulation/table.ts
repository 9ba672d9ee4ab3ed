import type { Collision, Faults, WorldReport } from '../../contracts/lab/simulation.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import type { BoardView } from '../../games/gomoku/simulate/scenery.ts';
import type { PhoneView } from '../../games/puzzles/simulate/scenery.ts';
import type { PileView } from '../../games/sticks/simulate/scenery.ts';
import type { Random } from '../geometry/random.ts';
import type { HandPose } from './hand.ts';
import type { Mechanics } from './mechanics.ts';

/** Plain data, from which another thread draws the picture. */
export type TableView = PhoneView | BoardView | PileView;

/** Everything that can differ between two pictures. */
export interface Moment {
  table: TableView;
  head: Pose;
  hand?: HandPose;
  faults: Pick<Faults, 'cameraBumpDeg' | 'markerGlare'>;
}

/** What lies on the bed, together with the tool that plays it. */
export interface Table {
  /** The height of what a person points at. */
  readonly surfaceMm: number;
  /** Told of every bit of the tool's true path, and when the pump is switched. */
  follow(tip: Pose, machineMs: number): void;
  view(): TableView | Promise<TableView>;
  report(): Partial<WorldReport>;
  close?(): void | Promise<void>;
}

/** What the world lends to a table. */
export interface Surroundings {
  mechanics: Mechanics;
  /** They can change at any time. */
  faults: Faults;
  random: Random;
  collided: (collision: Collision) => void;
}

/** A deal that has been checked. Until it is laid, the table before it stays as it was. */
export interface Dealt {
  id: string;
  lay(surroundings: Surroundings): Table | Promise<Table>;
}

// A game's facet `simulate`: its things on the virtual table, how they look, and the person who plays it.
import type { Job, Request } from '../../contracts/jobs/job.ts';
import type { Collision, Deal, Errand, Faults } from '../../contracts/lab/simulation.ts';
import type { Point } from '../../contracts/messages/geometry.ts';
import type { Vector } from '../../contracts/rig/camera-model.ts';
import type { Pose } from '../../contracts/rig/motion.ts';
import type { MachineProfile } from '../../contracts/rig/profile.ts';
import type { Bus } from '../bus/bus.ts';
import type { Random } from '../geometry/random.ts';
import type { ServiceContext } from '../service/service.ts';
import type { Scenery } from './camera/scenery.ts';
import type { Hand } from './hand.ts';
import type { Mechanics } from './mechanics.ts';
import type { SimulatorSettings } from './settings.ts';

/** `View` is plain data, from which another thread draws the picture. `Own` are the game's `--sim-…` settings. */
export interface Simulation<View = unknown, Own extends object = object> {
  /** Checks a deal. Until it is laid, the table before it stays as it was. */
  deal(deal: Deal & { seed: number }): Dealt<View> | Promise<Dealt<View>>;
  /** Runs in the camera's thread, for every picture. */
  scenery(view: View, viewpoint: Viewpoint): Scenery | Promise<Scenery>;
  /** What the settings come to: the faults at the start, and what a deal says unless it is told otherwise. */
  defaults?(settings: Own): { faults?: object; deal?: object };
  /** Fails if software is missing, before the simulator looks for a broker. */
  prepare?(): void;
  /** Runs before the first deal. It can start programs, and serve subjects of the game's own. */
  start?(host: Host): void | Promise<void>;
  /** For a game that has a set-up of its own in the simulator's rig profile: what these settings change in it. */
  fit?(setup: Setup, settings: SimulatorSettings & Own, profile: MachineProfile): object;
}

export type Setup = NonNullable<NonNullable<MachineProfile['forGames']>[string]>;

export interface Dealt<View = unknown> {
  /** What was dealt, in the game's notation. */
  id: string;
  lay(surroundings: Surroundings): Tabletop<View> | Promise<Tabletop<View>>;
}

/** What the world lends to a tabletop. */
export interface Surroundings<OwnFaults = unknown> {
  mechanics: Mechanics;
  /** They can change at any time. */
  faults: Faults & OwnFaults;
  random: Random;
  collided: (collision: Collision) => void;
}

/** What lies on the bed, together with the tool that plays it. */
export interface Tabletop<View = unknown> {
  /** The height of what a person points at. */
  readonly surfaceMm: number;
  /** That of the person, if they do more than tap. */
  readonly hand?: Hand;
  /** Told of every bit of the tool's true path, and when the pump is switched. */
  follow(tip: Pose, machineMs: number): void;
  view(): View | Promise<View>;
  /** The game's fields of the simulator's truth. */
  report?(): object;
  touch?(click: Click): void | Promise<void>;
  /** Takes over all errands, lingering too. Resolves once the hand has left. */
  run?(errand: Errand): Promise<void>;
  /** What the simulated opponent does about a new request. Each chore is tried until it succeeds, or the request ends. */
  oblige?(turn: Turn): Chore[];
  close?(): void | Promise<void>;
}

/** Where a person has clicked on the camera's picture. */
export interface Click {
  /** On the surface, in table millimetres. */
  at: Point;
  /** The same, at another height. */
  atHeight: (zMm: number) => Point;
  job?: Job;
}

export interface Turn {
  request: Request;
  job: Job;
  bus: Bus;
}

export type Chore = () => Promise<unknown>;

export interface Viewpoint {
  /** Where the camera is, over the table. */
  eye: Vector;
  /** How fine a texture is worth making. */
  pxPerMm: number;
  hasMachine: boolean;
}

export interface Host extends Pick<ServiceContext<SimulatorSettings>, 'bus' | 'settings' | 'onShutdown' | 'fail'> {
  /** Uses what lies on the bed, while no deal or picture does. */
  using: <T>(use: (tabletop: Tabletop) => T | Promise<T>) => Promise<T>;
}

// All that a game's loop sees of the machine. Homing, parking, correction by camera, watching for hands, retrying and
// pausing happen behind it. When the job is paused, whatever is under way throws, and the loop must let that pass.
import type { z } from 'zod';
import type { Entry } from '../../contracts/games/definition.ts';
import type { Job, JobEvent, Request } from '../../contracts/jobs/job.ts';
import type { Call } from '../../contracts/messages/contract.ts';
import type { Failure } from '../../contracts/messages/failure.ts';
import type { Mapping, Point, Quad } from '../../contracts/messages/geometry.ts';
import type { Frame, PictureSize } from '../../contracts/pictures/frame.ts';
import type { ProgramName, QuestionKind } from '../../contracts/programs/program.ts';
import type { PlayArea, RigGeometry } from '../../contracts/rig/rig.ts';
import type { Perspective } from '../camera-model/perspective.ts';
import type { Arm, Machine } from '../head/arm.ts';
import type { Check } from '../programs/answers.ts';
import type { Answered } from '../programs/programs.ts';

/**
 * On a rig with no gantry, `touch`, `carry` and `draw` ask a person instead. The next `look` then waits until its
 * reader sees a change, or the person resumes the job to say that it is done.
 */
export interface Table<State extends Job = Job, Own extends Entry = Entry> {
  /** What the journal adds up to. A resumed job goes on from this, and from a look. */
  readonly job: State;
  /** Where things may lie, in millimetres. X runs to the right, and Y to the back. */
  readonly area: PlayArea;
  /** Absent on a rig with no gantry. */
  readonly rig?: RigGeometry;
  /** Fires when the job is paused, for a loop that waits for something other than the table. */
  readonly signal: AbortSignal;

  /** Reads the table with the head parked, and no hand in view. */
  look<S>(reader: Reader<S>): Promise<Seen<S>>;
  /** A person's turn: resolves once the table is at rest, and reads otherwise than `last`, if that is given. */
  untilChanged<S>(reader: Reader<S>, last?: Seen<S>): Promise<Seen<S>>;
  /** The same, but it ends with no reading once `hear` has been given a message. */
  untilChanged<S, M extends Message>(
    reader: Reader<S>,
    last: Seen<S> | undefined,
    hear: (message: M) => Promise<void>,
  ): Promise<Seen<S> | undefined>;
  sizeOf(frame: Frame): Promise<PictureSize>;

  /**
   * Breaks off if the surface may have changed since it was read. `isDisturbed`: a hand has been in view. If these
   * touches begin a longer `plan`, a new rig rehearses all of that.
   */
  touch(touches: Touch[], on: Surface, plan?: Touch[]): Promise<{ made: number; isDisturbed: boolean }>;
  /**
   * False if it was broken off, for a hand may have changed the table since it was read. If the tool holds the thing
   * by then, the next call goes straight to its `to`.
   */
  carry(from: Grip, to: Grip): Promise<boolean>;
  /** The pen waits for a hand to leave, and goes on. `what` is drawn: "a cross in the middle". */
  draw(strokes: Stroke[], on: Surface, what: string): Promise<void>;

  /** Tells the person what to do; the table shows their answer. Without a request, takes back the one that stands. */
  ask(request?: Request): Promise<void>;
  /** Fails if the entry breaks the game's schema. Its `frame`, if it has one, is kept with the job. */
  record(entry: Own | Extract<JobEvent, { type: 'acted' }>): Promise<void>;
  /** The journal so far, for what `job` does not hold. */
  history(): AsyncIterable<Own | JobEvent>;
  /** Asks vision or the solver. */
  call: Caller;
  /** Asks the program that has the question's role in this job; undefined if there is none. */
  consult<Kind extends QuestionKind>(
    kind: Kind,
    request: z.input<Kind['request']>,
    how: Consulting<Kind>,
  ): Promise<Answered<Kind> | undefined>;

  /** For a game that must park or carry in a way of its own; before its first look. Undefined with no gantry. */
  useArm<Own extends Arm>(make: (machine: Machine) => Own): Own | undefined;
}

export interface Consulting<Kind extends QuestionKind> {
  /** A program may say anything, so nothing that it says is acted on before this has passed it. */
  check: Check<Kind>;
  /** In place of the job's own program, and its time. */
  program?: ProgramName;
  timeMs?: number;
}

export type Caller = <C extends Call>(contract: C, request: z.input<C['request']>) => Promise<z.output<C['reply']>>;

/**
 * A frame, and how it lies on the table. The mappings hold at the tool's touch height. Where nothing has been
 * measured, as on a rig with no gantry, the table's `area` is taken to fill the middle of the picture.
 */
export interface Picture {
  frame: Frame;
  /** From pixels to millimetres. */
  toTable: Mapping;
  toPicture: Mapping;
  /** For other heights; only with a measured camera. */
  perspective?: Perspective;
}

export interface Seen<S> extends Picture {
  scene: S;
}

/** What else is known of a picture that is being read. */
export interface Circumstances {
  /** Against the picture before, while a person has the table. */
  isStill?: boolean;
  /** Fails if another game knows the picture for its own. */
  refuseOtherGames(): Promise<void>;
}

export interface Reader<S> {
  /** After a failure that the next picture may not have, such as `unsure` or `no-grid`, it is given another. */
  read(picture: Picture, circumstances: Circumstances): Promise<S>;
  /** By default, whether they are deeply equal. */
  isSame?(one: S, other: S): boolean;
  /** Whether resuming the job is a message for `untilChanged` to `hear`, as "I have moved". */
  hearsResume?: boolean;
  /** How long a person's turn may go on failing like this before the job pauses; a minute by default. */
  patienceMs?(failure: Failure): number | undefined;
  /** The part of the picture that changes by itself, where neither motion nor the colour of skin means a hand. */
  screenIn?(scene: S): Quad | undefined;
  /** The scale, by which a hand can be told even if the camera is not calibrated. */
  pxPerMmIn?(scene: S): number | undefined;
}

/** A rectangle of the table with units of its own: (0, 0) is its first corner, and (width, height) its third. */
export interface Surface {
  width: number;
  height: number;
  /** In millimetres. */
  corners: Quad;
  /** Asked every few touches, and when a hand has held up the pen. The head may hide part of the picture. */
  isInPlace?(picture: Picture): Promise<boolean>;
}

/** What a stylus does at one place of a surface. */
export interface Touch {
  at: Point;
  /** As one would tell a person: "tap the top left cell". */
  purpose: string;
  /** One by default. */
  taps?: number;
  /** Whether the first is a long press. */
  isLong?: boolean;
  /** Makes the first a drag, in a straight line to here. */
  to?: Point;
  deeperMm?: number;
}

/** A line through points of a surface. */
export type Stroke = Point[];

/** Where a thing is taken up or let go. */
export interface Grip {
  /** In millimetres. */
  at: Point;
  /** As one would tell a person: "lift the red counter", "put it on the top left square". */
  purpose: string;
  /** The tool's touch height by default. */
  zMm?: number;
  /** For a gripper with a wrist: the way that the thing points, anticlockwise from the X axis. */
  degrees?: number;
}

/** What a person tells a running job. The type `moved` is the "I have moved" button. */
export interface Message {
  type: string;
}

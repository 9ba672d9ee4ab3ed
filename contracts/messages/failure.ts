// Only types are imported: loading zod would double the start-up of `tablehand engine`.
import type { z } from 'zod';
import type { Frame } from '../pictures/frame.ts';
import type { Doubt, Problem, Remedy } from './problem.ts';

export type { Problem };

/** Every code that this release sends. Codes are stable; a later release may add more. */
export const ERROR_CODES = {
  'bad-input': 'A file, game ID or matrix cannot be read.',
  'not-an-image': 'The bytes are no picture in a supported format.',
  'too-large': 'The input is past a stated limit.',
  'no-grid': 'The picture shows no grid.',
  'unknown-game': 'The picture shows a grid, but not of a supported game.',
  occluded: 'A hand or the head hides part of the board.',
  unsure: 'Some cells cannot be read with confidence.',
  'no-solution': 'The puzzle cannot be solved.',
  'several-solutions': 'The puzzle has more than one solution.',
  'illegal-move': 'The rules forbid this move.',
  'game-over': 'The game is already won or drawn.',
  unsupported: 'The board size or the rule is not supported.',
  'table-changed': 'The camera sees another game than the job began with.',
  'no-progress': 'What the rig does has no effect that the camera can see.',
  'out-of-reach': 'A position lies outside the travel limits.',
  'not-homed': 'The machine does not know where it is.',
  'confirm-homing': 'Z is homed only once a person confirms that the bed is empty.',
  'not-calibrated': 'A touch height or a calibration is missing, or could not be measured.',
  'no-phone': 'No phone shows the measuring page, or it has stopped answering.',
  'wrong-touch': 'A touch that was to teach the rig was not felt, or was in the wrong place.',
  'no-marker': 'The camera does not see a marker that it needs.',
  'camera-moved': 'The camera or a marker has moved since the calibration.',
  'off-target': 'Corrections by camera do not bring the tool to its target.',
  'wrong-tool': "The rig's tool cannot do this.",
  'stale-motion': 'The motion has expired, or its sender no longer holds the lease.',
  'repeated-motion': 'A motion with this id, or this step, was already received.',
  stopped: 'The rig is stopped until a person resets it.',
  'not-stopped': 'The machine did not confirm a stop, and may still be moving.',
  'printer-in-use': 'The printer is printing, or its nozzle or bed is hot, so it is left alone.',
  'slow-tap': 'The rig cannot lift its stylus soon enough for a tap.',
  'gantry-fault': 'The gantry is unreachable, or reported an error.',
  'wrong-key': 'OctoPrint or Moonraker needs a key, or does not accept the one that was given.',
  'camera-fault': 'The camera is unreachable, or sent no picture.',
  'rig-busy': 'The rig is running a job, has jobs waiting for it, or has another bridge.',
  paused: 'A person paused the job.',
  interrupted: 'A service shut down or lost the bus during the work.',
  superseded: 'A newer job took the place of this paused one, or a newer program the name of this one.',
  'no-program': 'No program has joined under that name, or it has left.',
  'slow-program': 'The program did not answer in its time.',
  'bad-answer': "The program's answer is malformed or against the rules, or it said that it has none.",
  'wrong-reading': 'The program reads the picture otherwise than the lab, where the lab is sure.',
  'owner-quiet': 'The program that borrowed the table has stopped asking.',
  'time-limit': 'A queued job used up its time, or kept the others waiting.',
  'not-found': 'No such job, frame or route.',
  forbidden: 'The request came from another web site, or from a user who may not make it.',
  'not-signed-in': 'The console is open to a network, and the request lacks its token.',
  'too-many': 'Too many requests are under way; try again in a moment.',
  'disk-full': 'The disk is nearly full, so no new job is begun.',
  'invalid-message': 'A message breaks its contract; the text names the field.',
  'invalid-config': 'Settings or a rig profile are wrong; the text lists every error.',
  'missing-software': 'A program or library is not installed.',
  'no-broker': 'NATS cannot be reached.',
  unavailable: 'No running service answers this subject.',
  timeout: 'The deadline passed.',
  cancelled: 'The caller withdrew the request, or a person cancelled the job.',
  internal: 'A fault in Tablehand itself.',
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;

export const REMEDIES = {
  reset: 'Reset the rig, when that is safe.',
  resume: 'Resume the job.',
  pause: 'Pause the job that has the rig.',
  queue: "Put the job in the rig's queue.",
  home: 'Home the rig.',
  'home-empty-bed': 'Take everything off the bed, and home Z.',
  'home-here': 'Say that the axes in `of` stand at the origin.',
  jog: 'Jog the head, as the message says.',
  teach: 'Teach the rig.',
  'teach-markers': 'Touch both bed markers with the tip.',
  calibrate: 'Calibrate the camera.',
  fit: 'Say that the tool in `of` is now on the head.',
  deal: 'Lay the simulated table for the game in `of`.',
  prune: 'Delete old jobs.',
  status: 'Check which services are running.',
  doctor: 'Check what the camera finds.',
} as const;
export type RemedyName = keyof typeof REMEDIES;

type Step = RemedyName | { action: RemedyName; of: string };

/** An expected failure: a stable code for programs, one sentence for a person, and what can be done about it. */
export class Failure extends Error {
  override name = 'Failure';
  remedy?: Remedy[];

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** With a reading that a person can correct. */
    readonly doubt?: Doubt,
  ) {
    super(message);
  }

  static from({ code, message, remedy, doubt }: Problem): Failure {
    return Object.assign(new Failure(code as ErrorCode, message, doubt), { remedy });
  }

  withRemedy(...steps: Step[]): this {
    this.remedy = steps.map((step) => (typeof step === 'string' ? { action: step } : step));
    return this;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const problemOf = (error: unknown): Problem => ({
  code: error instanceof Failure ? error.code : 'internal',
  message: messageOf(error),
  ...(error instanceof Failure && error.remedy && { remedy: error.remedy }),
  ...(error instanceof Failure && error.doubt && { doubt: error.doubt }),
});

/** Names the stored picture that a doubt is about. */
export const aboutFrame = (error: unknown, frame: Frame): unknown =>
  error instanceof Failure && error.doubt ? new Failure(error.code, error.message, { ...error.doubt, frame }) : error;

export const isFailure = (error: unknown, ...codes: ErrorCode[]): error is Failure =>
  error instanceof Failure && codes.includes(error.code);

const dotted = (path: PropertyKey[]) =>
  path.map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at > 0 ? '.' : ''}${String(key)}`)).join('');

/** Parses `value`, or fails with every field at fault. `what` names the value in the sentence. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  what: string,
  code: ErrorCode = 'invalid-message',
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) =>
    path.length > 0 ? `${dotted(path)}: ${message}` : message,
  );
  throw new Failure(code, `${what} is invalid: ${faults.join('; ')}.`);
}

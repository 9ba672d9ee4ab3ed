// What a game adds to the CLI. A game that adds nothing is still played, and told in the words of its `show/words`.
import type { Command, Option } from 'commander';
import type { Job } from '../../contracts/jobs/job.ts';
import type { WorldReport } from '../../contracts/lab/simulation.ts';
import type { Frame } from '../../contracts/pictures/frame.ts';
import type { Lab } from '../lab/lab.ts';
import type { Answerer } from '../programs/joining.ts';
import type { Finding } from './finding.ts';

/** The facet `show/terminal`: a job in `play`, `resume` and `status`. `OwnJob` is a job with the game's own fields. */
export interface Terminal<OwnJob extends Job = Job, Flags = Record<string, unknown>> {
  /** The position, as lines of text. It is printed whenever it changes. */
  draw?(job: OwnJob): string[];
  /** For a large drawing: print it only when the person is asked for something, and at the end. */
  drawsSeldom?: boolean;
  /** The game's options of `play`. By default, a flag for each of its settings, and `--opponent` if it is for two. */
  flags?: PlayFlags<Flags>;
  /** What to say as a job begins or resumes. */
  introduce?(job: OwnJob, lab: Lab): string | Promise<string>;
  /** The closing sentence, and what the last line of `--json` holds besides the outcome. */
  conclude?(job: OwnJob): Partial<Report>;
  /** After a job on a simulated rig: whether the simulator's truth is what the robot believes. */
  judge?(job: OwnJob, world: WorldReport, lab: Lab): Report | Promise<Report>;
  /** For `status`, such as "3 moves". */
  progress?(job: OwnJob): string;
  /** For `status`, in place of its one line about the job. */
  describe?(job: OwnJob): string;
  /** For `doctor`: whether the camera's view is good enough for this game. */
  examine?(view: View): Promise<Finding[]>;
}

export interface PlayFlags<Flags = Record<string, unknown>> {
  /** In `--help`; by default, "For TITLE:". */
  heading?: string;
  /** What `--id` means in this game, for `--help`. */
  id?: string;
  options(): Option[];
  /** The game's fields of the request that deals and starts a job. A flag that is named as its field needs none. */
  request?(flags: Flags): object;
  /** Starts what thinks for the job on the caller's own computer, if a flag asks for that. */
  solver?(flags: Flags): Promise<OwnSolver | undefined>;
}

export interface OwnSolver {
  answer: Answerer;
  answerMs: number;
  /** How to resume a paused job, for the solver ends with the command. */
  advice(name: string): string;
  close(): Promise<void>;
}

export interface Report {
  text: string;
  /** For `--json`. */
  fields: object;
}

export interface View {
  /** On the table; NaN if nothing gives a scale. */
  pixelsPerMm: number;
  /** The picture, if a running lab has it and so can be asked to read it. */
  stored?: { lab: Lab; rig: string; frame: Frame };
}

/** The facet `show/commands/NAME`, which is `tablehand NAME`. */
export interface GameCommand {
  /** Gives the command its description, options and action. */
  define(command: Command): unknown;
  /** Whether `--help` lists it among the commands that need a running lab. */
  needsLab?: boolean;
  /** It runs before any game's index is loaded, and so starts sooner, but can read no job and no profile. */
  startsAlone?: boolean;
}

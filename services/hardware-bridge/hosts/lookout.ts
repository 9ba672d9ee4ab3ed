import type { Failure } from '../../../contracts/messages/failure.ts';
import { AXES, type Pose } from '../../../contracts/rig/motion.ts';
import { type Guard, type Heater, leftAlone, movedByOthers, useOfHeater } from '../gcode/in-use.ts';

/** Questions, messages, lights and beeps: what a print server, its plug-ins and its pages send by themselves. */
const HARMLESS =
  /^(M(20|21|22|27|31|73|105|110|113|114|115|117|118|119|150|154|155|211$|300|355|400|503)|STATUS|HELP|RESPOND|ECHO|SET_LED\w*|SET_DISPLAY_TEXT|GET_\w+|QUERY_\w+)\b/i;
/** An emergency stop, and what OctoPrint sends with it. The connection is lost by it, which says more. */
const SHUTS_DOWN = /^(M112|M104 T\d+ S0|M140 S0)$/;
/** Some firmware reports one decimal. */
const ROUNDING_MM = 0.06;

const isWork = (line: string) => line !== '' && !HARMLESS.test(line) && !SHUTS_DOWN.test(line);

export const printing = (): Failure => leftAlone('it is printing', 'the print has ended, and it has cooled');
export const paused = (): Failure => leftAlone('a print is paused', 'that has ended or been cancelled');

export const isSamePlace = (a: Pose, b: Pose): boolean =>
  AXES.every((axis) => Math.abs(a[axis] - b[axis]) <= ROUNDING_MM);

/** Whether a printer is at other work, by what its print server tells. That takes no G-code, so it stalls no print. */
export class HostLookout implements Guard {
  isHeatOurs = false;
  /** Resolves with the first use. */
  readonly used: Promise<Failure>;
  /** Fetches what the server does not tell by itself. */
  refresh?: () => Promise<void>;
  /** Whether the head is where our last move left it. */
  isWhereLeft?: () => Promise<boolean>;
  private declareUse!: (use: Failure) => void;
  private job?: Failure;
  private heat?: Failure;
  private visit?: { use: Failure; endsAt: number };
  /** What we have sent, and the server has not yet shown as sent. */
  private readonly unseen = new Map<string, number>();

  /** A person who has sent one command is taken to be at the printer for `visitMs`. */
  constructor(private readonly visitMs: number) {
    this.used = new Promise((resolve) => (this.declareUse = resolve));
  }

  get use(): Failure | undefined {
    return this.job ?? this.heat ?? (performance.now() < (this.visit?.endsAt ?? 0) ? this.visit!.use : undefined);
  }

  seeJob(job: Failure | undefined): void {
    this.job = job;
    if (job) this.declareUse(job);
  }

  seeHeaters(heaters: Heater[]): void {
    this.heat = this.isHeatOurs ? undefined : heaters.map(useOfHeater).find(Boolean);
    if (this.heat) this.declareUse(this.heat);
  }

  /** A use whose end is not announced. */
  seeVisit(use: Failure): void {
    this.visit = { use, endsAt: performance.now() + this.visitMs };
    this.declareUse(use);
  }

  expectCommand(command: string): void {
    this.unseen.set(command, (this.unseen.get(command) ?? 0) + 1);
  }

  /** A command that went to the printer, from anybody. True if it is ours, and the last of ours with this text. */
  seeCommand(command: string): boolean {
    const unseen = this.unseen.get(command) ?? 0;
    if (unseen > 1) this.unseen.set(command, unseen - 1);
    else this.unseen.delete(command);
    const other =
      unseen === 0 &&
      command
        .split('\n')
        .map((line) => line.trim())
        .find(isWork);
    // Its arguments are left out, for guests see this sentence.
    if (other) this.seeVisit(leftAlone(`somebody else has sent it ${/\w{0,40}/.exec(other)![0]}`, 'they have stopped'));
    return unseen === 1;
  }

  async look(_ask: unknown, shouldBeStill = true): Promise<void> {
    await this.refresh?.();
    if (!this.use && shouldBeStill && (await this.isWhereLeft?.()) === false) this.seeVisit(movedByOthers());
    if (this.use) throw this.use;
  }
}

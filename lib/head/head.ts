import { randomUUID } from 'node:crypto';
import { Failure, isFailure } from '../../contracts/messages/failure.ts';
import { clamp, type Point, rounded } from '../../contracts/messages/geometry.ts';
import type { Game } from '../../contracts/messages/names.ts';
import { isWhole, notHomed, type Pose, type Step } from '../../contracts/rig/motion.ts';
import { refuseUnlessUsable, type RigGeometry, setUpFor } from '../../contracts/rig/rig.ts';
import { describeRig, moveRig } from '../../contracts/subjects/index.ts';
import { namingBrokerTrouble } from '../bus/broker-trouble.ts';
import { bridgeLease, readLease } from '../storage/lease.ts';
import type { Run } from '../table/run.ts';
import { sleep } from '../work/waiting.ts';
import { Legs } from './legs.ts';
import { type Odometer, slackAfter } from './odometer.ts';

const MOTION_VALIDITY_MS = 10_000;
const BRIDGE_CHECK_MS = 1000;
const LEGS_BEHIND = 3;
const NEGLIGIBLE_MM = 0.01;
/** Less may be the camera's own error, which homing would not cure. */
const NOTICED_DRIFT_MM = 1;
/** What may yet be lost on the way. */
const FURTHER_DRIFT_MM = 3;

/** What keeps the head still while a hand is in view. */
export interface Guard {
  readonly isDisturbed: boolean;
  readonly seesHand: boolean;
  /** Resolves once a recent picture shows no hand. */
  requireFresh(): Promise<void>;
  /** Watches a move through these places. There are none for homing, whose way is not known. */
  during<T>(way: Partial<Pose>[], move: () => Promise<T>): Promise<T>;
}

/** The tool was not brought to the table, for a hand may have changed that since it was read. It is up again. */
export class Disturbed extends Error {}

/** False if the work was broken off, and the table must be read again. */
export const unlessDisturbed = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => true,
    (error: unknown) => {
      if (error instanceof Disturbed) return false;
      throw error;
    },
  );

/** A rig's gantry. Poses are those of its motors; the carriage trails them by the backlash. */
export class Head {
  /** Absent between jobs, when a person works the machine with their hands in view. */
  guard?: Guard;
  /** While a motion that has been answered is still running: the latest places on its way, where the head may yet be. */
  behind: Partial<Pose>[] = [];
  private readonly legs: Legs;

  constructor(
    private readonly run: Run,
    readonly geometry: RigGeometry,
    public position: Partial<Pose>,
    readonly odometer: Odometer,
    private readonly game?: Game,
  ) {
    this.legs = new Legs(geometry);
  }

  /** Undefined on a manual rig. */
  static async open(run: Run, odometer: Odometer, game?: Game): Promise<Head | undefined> {
    const { status, geometry } = await run.bus.call(describeRig, run.address, {}, run);
    refuseUnlessUsable(status);
    return geometry && new Head(run, setUpFor(geometry, game), status.position ?? {}, odometer, game);
  }

  get pose(): Pose {
    if (!isWhole(this.position)) throw notHomed();
    return this.position;
  }

  get carriage(): Point {
    const [slackX, slackY] = this.slack();
    return [this.pose.xMm - slackX, this.pose.yMm - slackY];
  }

  /** How far it travels between two chances to wait for a hand. */
  get legMm(): number {
    return this.legs.legMm.across;
  }

  withinTravel([x, y]: Point): Omit<Pose, 'zMm'> {
    const { xMm, yMm } = this.geometry.travel;
    return { xMm: rounded(clamp(x, ...xMm), 3), yMm: rounded(clamp(y, ...yMm), 3) };
  }

  /** Where the motors must go for the carriage to arrive at `target`. */
  aimAt(target: Point): Omit<Pose, 'zMm'> {
    const [{ carriage }, slack, backlashMm] = [this, this.slack(), this.backlashMm()];
    const aim = target.map((mm, axis) => {
      const way = mm - carriage[axis]!;
      return mm + (Math.abs(way) < NEGLIGIBLE_MM ? slack[axis]! : (Math.sign(way) * backlashMm[axis]!) / 2);
    });
    return this.withinTravel(aim as Point);
  }

  /** Tells the bridge where the camera found the carriage, so that its limits hold on the real table. */
  async foundAt(carriage: [number | undefined, number | undefined]): Promise<void> {
    const slack = this.slack();
    const [xMm, yMm] = carriage.map((mm, axis) => (mm === undefined ? undefined : rounded(mm + slack[axis]!, 3)));
    const { position: believed, odometer } = this;
    await this.move('take the position from the camera', [{ type: 'set-position', xMm, yMm }]);
    const lost = (axis: 'xMm' | 'yMm') => (believed[axis] ?? NaN) - (this.position[axis] ?? NaN) || 0;
    odometer.lostMm = [odometer.lostMm[0] + lost('xMm'), odometer.lostMm[1] + lost('yMm')];
    carriage.forEach((mm, axis) => mm !== undefined && this.odometer.confirm(axis));
  }

  /** Whether lost steps have added up so far that the firmware's soft endstops may keep the head from these places. */
  hasDriftedFrom(places: Point[]): boolean {
    const { homing, travel } = this.geometry;
    const isShutOut = (mm: number, lostMm: number, [low, high]: Point) =>
      Math.abs(lostMm) > NOTICED_DRIFT_MM && (lostMm > 0 ? high - mm : mm - low) < Math.abs(lostMm) + FURTHER_DRIFT_MM;
    const [lostX, lostY] = this.odometer.lostMm;
    return (
      homing.xy === 'switches' &&
      places.some(([x, y]) => isShutOut(x, lostX, travel.xMm) || isShutOut(y, lostY, travel.yMm))
    );
  }

  /**
   * Unless it is watched, a motion may travel in X and Y once, or the odometer would miss a leg. One that `goesOn`
   * may resolve just before its end, so that the next follows without a stop.
   */
  async move(purpose: string, steps: Step[], { goesOn = false } = {}): Promise<void> {
    this.run.signal.throwIfAborted();
    const movesNothing = steps.every(({ type }) => type === 'set-position');
    await (this.guard && !movesNothing
      ? this.moveInLegs(this.guard, purpose, steps, goesOn)
      : this.send(purpose, steps));
  }

  /** Resolves at rest. It adds no movement, so it is done even when the work has been told to pause. */
  async settle(): Promise<void> {
    if (this.behind.length > 0) await this.send('come to rest', [{ type: 'move' }]);
  }

  /** It moves nothing, so it is done even when the work has been told to pause. */
  async disengage(): Promise<void> {
    await this.send('switch the tool off', [{ type: 'tool', engaged: false }]);
  }

  private async moveInLegs(guard: Guard, purpose: string, steps: Step[], goesOn = false): Promise<void> {
    const { signal } = this.run;
    const { hoverZMm } = this.geometry.tool;
    const lift: Step[] = [{ type: 'move', zMm: Math.max(hoverZMm, this.position.zMm ?? hoverZMm) }];
    let isTravelling = false;
    for (let leg = this.legs.next(steps, this.position); leg; leg = this.legs.next(leg.rest, this.position)) {
      try {
        await guard.requireFresh();
        signal.throwIfAborted();
      } catch (error) {
        // A pause may last for hours, and leaves the tool lifted unless a hand is near it.
        const isDown = (this.position.zMm ?? hoverZMm) < hoverZMm;
        const mayLift = !guard.seesHand && !isFailure(signal.reason, 'stopped');
        if (isDown && mayLift) await this.send('lift the tool', lift).catch(() => undefined);
        throw error;
      }
      if (leg.meetsTable && guard.isDisturbed) {
        await this.moveInLegs(guard, 'lift the tool, for a hand has been at the table', lift);
        throw new Disturbed();
      }
      const [{ steps: part, stretch }, began, from] = [leg, performance.now(), this.position];
      const way = this.wayOf(part);
      const end = way.at(-1);
      const isLast = !end || !this.legs.next(leg.rest, end);
      // Whoever watches the bus sees each purpose fulfilled once.
      const name = isLast ? purpose : `on the way: ${purpose}`;
      const sent = { continuesTravel: isTravelling, goesOn: goesOn || !isLast };
      const { runMs } = await guard.during(way, () => this.send(name, part, sent));
      this.legs.took(leg, runMs ?? performance.now() - began, runMs !== undefined);
      isTravelling = !!stretch && (from.xMm !== end?.xMm || from.yMm !== end?.yMm);
    }
    if (!goesOn) await this.settle();
  }

  /** Where the head is after each step. */
  private wayOf(steps: Step[]): Partial<Pose>[] {
    if (steps.some(({ type }) => type === 'home' || type === 'jog')) return [];
    let at = this.position;
    return steps.map((step) => (step.type === 'move' || step.type === 'slide' ? (at = { ...at, ...step }) : at));
  }

  private async send(purpose: string, steps: Step[], { continuesTravel = false, goesOn = false } = {}) {
    const { bus, lease, address } = this.run;
    const expiresAt = new Date(Date.now() + MOTION_VALIDITY_MS).toISOString();
    const motion = {
      id: randomUUID(),
      lease: lease.require(),
      expiresAt,
      purpose,
      steps,
      game: this.game,
      ...(goesOn && { goesOn }),
    };
    const waiting = new AbortController();
    void this.abortWhenBridgeIsLost(waiting);
    const [before, behind] = [this.position, this.behind];
    const report = await bus.call(moveRig, address, motion, waiting).finally(() => {
      waiting.abort();
      this.behind = [];
    });
    if (report.isMoving) this.behind = [...behind, before].slice(-LEGS_BEHIND);
    this.position = report.position ?? {};

    if (steps.some((step) => step.type === 'home' && step.axes === 'z')) this.odometer.zLostMm = 0;
    if (steps.some((step) => step.type === 'home' && step.axes === 'xy')) this.odometer.lostMm = [0, 0];
    if (steps.some((step) => step.type === 'home')) this.odometer.restart();
    else if (steps[0]!.type !== 'set-position') {
      const stops = [before, ...steps.filter((step) => step.type === 'slide').slice(0, -1), this.position];
      for (const [index, to] of stops.slice(1).entries()) {
        const along = (axis: 'xMm' | 'yMm') => rounded((to[axis] ?? NaN) - (stops[index]![axis] ?? NaN) || 0, 3);
        this.odometer.add([along('xMm'), along('yMm')], continuesTravel);
      }
    }
    return report;
  }

  private backlashMm(): Point {
    return this.geometry.cameraModel?.backlashMm ?? [0, 0];
  }

  private slack(): Point {
    return slackAfter(this.odometer.moves, this.backlashMm());
  }

  /** A motion may rightly take minutes, so its deadline is too long to wait for a reply that was lost. */
  private async abortWhenBridgeIsLost(waiting: AbortController): Promise<void> {
    const heldSince = async () => (await readLease(this.run.storage.leases, bridgeLease(this.run.address.rig)))?.since;
    try {
      const first = await heldSince();
      do await sleep(BRIDGE_CHECK_MS, waiting.signal);
      while (first && (await heldSince()) === first);
      waiting.abort(new Failure('interrupted', 'The bridge went away during a motion; once it is back, resume.'));
    } catch (error) {
      // Either the motion has ended, or the broker has stalled, and the bridge may have hung up on it.
      waiting.abort(namingBrokerTrouble(error));
    }
  }
}

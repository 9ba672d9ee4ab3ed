import type { Entry } from '../../contracts/games/definition.ts';
import { frameIn, type Job, type Request } from '../../contracts/jobs/job.ts';
import { capitalised } from '../../contracts/jobs/narration.ts';
import { Failure, isFailure } from '../../contracts/messages/failure.ts';
import { centroid, type Point, rounded } from '../../contracts/messages/geometry.ts';
import type { Frame, PictureSize } from '../../contracts/pictures/frame.ts';
import { JobPrograms } from '../../contracts/programs/program.ts';
import type { PlayArea, RigGeometry } from '../../contracts/rig/rig.ts';
import { mappingsOf, surfaceToTable, UNMEASURED_AREA, withinReach } from '../camera-model/table-mapping.ts';
import { Arm, type Machine } from '../head/arm.ts';
import { type Head, unlessDisturbed } from '../head/head.ts';
import { type Errand, place } from '../head/positioning.ts';
import { drawLine, errandOf } from '../head/stylus.ts';
import { readJournal } from '../storage/journal.ts';
import { Eye } from './eye.ts';
import type { Inbox } from './inbox.ts';
import type { Logbook } from './logbook.ts';
import { Lookout } from './lookout.ts';
import type { Play } from './play.ts';
import { rehearseIfNew } from './rehearsal.ts';
import { callerOf, type Run } from './run.ts';
import type { Caller, Grip, Message, Reader, Seen, Stroke, Surface, Table, Touch } from './table.ts';
import { isSameScene, Watch } from './watch.ts';

const SOLVER = 'tablehand.rpc.solver.';
const TOUCHES_BETWEEN_GLANCES = 8;
/** Of a drawing's points. */
const REHEARSED_EVERY = 4;

/** The table of a rig, for one run of a job. Nothing moves before the game first looks or acts. */
export class Robot implements Table {
  readonly eye: Eye;
  readonly call: Caller;
  readonly lookout: Lookout = new Lookout(this);
  private readonly watch = new Watch(this, this.lookout, (reader, frame, isStill) => this.see(reader, frame, isStill));
  private arm?: Arm;
  private begun?: Promise<void>;
  private rehearsed?: Promise<void>;
  /** Whether a person has been asked to act for a rig with no gantry. */
  private awaitsPerson = false;

  constructor(
    readonly run: Run,
    readonly logbook: Logbook,
    readonly inbox: Inbox,
    readonly head: Head | undefined,
    private readonly otherGames: Play[],
  ) {
    this.eye = new Eye(run);
    const call = callerOf(run);
    this.call = (contract, request) =>
      contract.subject.startsWith(SOLVER)
        ? this.lookout.meanwhile(() => call(contract, request))
        : call(contract, request);
    if (!head) return;
    head.guard = this.lookout;
    this.eye.captureClear = () => this.lookout.untilClear();
    this.useArm((machine) => new Arm(machine));
  }

  get job(): Job {
    return this.logbook.job;
  }

  get rig(): RigGeometry | undefined {
    return this.head?.geometry;
  }

  get signal(): AbortSignal {
    return this.run.signal;
  }

  get area(): PlayArea {
    const { xMm, yMm } = this.rig?.playArea ?? this.rig?.travel ?? UNMEASURED_AREA;
    return { xMm, yMm };
  }

  useArm<Own extends Arm>(make: (machine: Machine) => Own): Own | undefined {
    return this.head && (this.arm = make({ head: this.head, eye: this.eye }));
  }

  async look<S>(reader: Reader<S>): Promise<Seen<S>> {
    if (this.awaitsPerson) {
      const last = this.watch.latest?.seen as Seen<S> | undefined;
      const changed = await this.untilChanged(reader, last, () => Promise.resolve());
      if (changed) return changed;
    }
    await this.begin(reader);
    await this.arm?.park();
    return this.watch.look(reader, () => this.arm?.shiftView());
  }

  untilChanged<S>(reader: Reader<S>, last?: Seen<S>): Promise<Seen<S>>;
  untilChanged<S, M extends Message>(
    reader: Reader<S>,
    last: Seen<S> | undefined,
    hear: (message: M) => Promise<void>,
  ): Promise<Seen<S> | undefined>;
  async untilChanged<S>(reader: Reader<S>, last?: Seen<S>, hear?: (message: Message) => Promise<void>) {
    await this.begin(reader);
    await this.arm?.park();
    this.inbox.awaitsButton = !hear || this.awaitsPerson || !!reader.hearsResume;
    this.awaitsPerson = false;
    return this.watch.untilChanged(reader, last, hear).finally(() => (this.inbox.awaitsButton = false));
  }

  sizeOf(frame: Frame): Promise<PictureSize> {
    return this.eye.sizeOf(frame);
  }

  async touch(touches: Touch[], on: Surface, plan = touches): Promise<{ made: number; isDisturbed: boolean }> {
    const { arm } = this;
    const toTable = surfaceToTable(on);
    if (!arm) {
      await this.askPerson(touches, touches[0] && toTable(touches[0].at));
      return { made: touches.length, isDisturbed: false };
    }
    const errands = touches.map((touch) => errandOf(touch, toTable, arm.head.geometry));
    await this.setOff(arm, plan.flatMap(({ at, to }) => (to ? [at, to] : [at])).map(toTable));
    let [made, unwatched] = [0, 0];
    for (const [index, { taps = 1 }] of touches.entries()) {
      const next = touches[index + 1];
      const glances = !!next && (unwatched += taps) + (next.taps ?? 1) > TOUCHES_BETWEEN_GLANCES;
      const errand = { ...errands[index]!, goesOn: true };
      const touching = glances
        ? this.touchAndGlance(errand, on, arm)
        : place(arm.head, arm.eye, errand).then(() => true);
      if (!(await unlessDisturbed(touching))) break;
      await this.record({ type: 'acted', gestures: taps } as Entry);
      made++;
      if (!(await touching)) break;
      if (glances) unwatched = 0;
    }
    return { made, isDisturbed: this.lookout.isDisturbed };
  }

  async carry(from: Grip, to: Grip): Promise<boolean> {
    if (!this.arm) return this.askPerson([from, to], to.at).then(() => true);
    await this.setOff(this.arm, [from.at, to.at]);
    return this.arm.carry(from, to);
  }

  async draw(strokes: Stroke[], on: Surface, what: string): Promise<void> {
    const { arm, lookout } = this;
    const [purpose, toTable] = [`draw ${what}`, surfaceToTable(on)];
    const lines = strokes.map((stroke) => stroke.map(toTable));
    if (!arm) return this.askPerson([{ purpose }], centroid(lines.flat()));
    const checked = lines.map((line) => line.map((at) => withinReach(at, arm.head.geometry, 'Part of the drawing')));
    const before = this.watch.latest;
    await this.setOff(
      arm,
      checked.flatMap((line) => line.filter((_, index) => index % REHEARSED_EVERY === 0)),
    );
    for (const [index, line] of checked.entries()) {
      await drawLine(arm, line, purpose, async (isBegun) => {
        // Once there is new ink, a reading can no longer tell the pen's doing from the hand's.
        const isAsRead =
          before && index === 0 && !isBegun
            ? isSameScene(before.reader, before.seen, await this.look(before.reader))
            : await this.isInPlace(on, arm);
        if (!isAsRead) throw new Failure('table-changed', 'A hand has changed the table.').withRemedy('resume');
        lookout.isDisturbed = false;
      });
    }
    this.watch.latest = undefined;
  }

  ask(request?: Request): Promise<void> {
    return this.logbook.ask(request);
  }

  async record(entry: Entry): Promise<void> {
    await this.logbook.record(entry);
    const frame = frameIn(entry);
    if (frame) this.watch.trust(frame);
  }

  /** The hand watch goes on while the program thinks. */
  consult: Table['consult'] = async (kind, request, { check, ...given }) => {
    const { job, game, owner, programs } = this.job;
    const own = programs?.[kind.role];
    const { program = own && { owner, program: own }, timeMs = JobPrograms.parse(programs ?? {}).answerMs } = given;
    if (!program) return undefined;
    return this.lookout.meanwhile(() =>
      this.run.programs.ask(program, kind, request, { job, game, timeMs, check, signal: this.run.signal }),
    );
  };

  async *history(): AsyncIterable<Entry> {
    const { rig, job } = this.job;
    for await (const { event } of readJournal(this.run.bus, { rig, job }, { signal: this.run.signal })) yield event;
  }

  /** When the run ends. A pause may last for hours, which a pump should not run for; a stop has let go already. */
  async rest(): Promise<void> {
    await this.head?.settle().catch(() => undefined);
    if (this.rig?.tool.type === 'suction') await this.arm!.switchOff().catch(() => undefined);
  }

  private begin(reader?: Reader<unknown>): Promise<void> {
    return (this.begun ??= this.checkTable(reader).then(() => this.arm?.begin()));
  }

  /** Before the first motion of a run. No picture is known to be clear yet, so only stillness can tell of a hand. */
  private async checkTable(reader?: Reader<unknown>): Promise<void> {
    const still = !!this.head && !reader?.screenIn;
    const mayBeSwapped = !!this.job.frame && this.otherGames.some((game) => !!game.recognise);
    if (!still && !mayBeSwapped) return;
    const frame = await this.lookout.untilClear({ still });
    if (!mayBeSwapped) return;
    await this.refuseOtherGames(frame).catch(async (error: unknown) => {
      if (isFailure(error, 'table-changed')) await this.logbook.keep(frame);
      throw error;
    });
  }

  private async refuseOtherGames(frame: Frame): Promise<void> {
    for (const other of this.otherGames) {
      const shown = await other.recognise?.(frame, this.call);
      if (!shown) continue;
      const what = `The camera sees ${shown}, and not this game of ${this.job.game}`;
      throw new Failure('table-changed', `${what}; put that back and resume, or start a new job.`);
    }
  }

  private async see<S>(reader: Reader<S>, frame: Frame, isStill?: boolean): Promise<Seen<S>> {
    const picture = (await this.arm?.pictureOf(frame)) ?? { frame, ...mappingsOf(await this.eye.sizeOf(frame)) };
    const scene = await reader.read(picture, { isStill, refuseOtherGames: () => this.refuseOtherGames(frame) });
    return { ...picture, scene };
  }

  /** The head stays where it is. */
  private async isInPlace(surface: Surface, arm: Arm): Promise<boolean> {
    return surface.isInPlace?.(await arm.pictureFrom(await this.eye.captureClear(), arm.head.carriage)) ?? true;
  }

  /** Whether the surface is still in place. The picture is taken during the touch, while X and Y stand still. */
  private async touchAndGlance(errand: Errand, surface: Surface, arm: Arm): Promise<boolean> {
    const { head, eye } = arm;
    const { purpose, then } = errand;
    if (!surface.isInPlace || then.some(({ type }) => type === 'slide')) {
      await place(head, eye, errand);
      return !surface.isInPlace || this.isInPlace(surface, arm);
    }
    await place(head, eye, { ...errand, purpose: `on the way: ${purpose}`, then: [], goesOn: false });
    const { carriage } = head;
    const glance = eye.capture().then(async (frame) => surface.isInPlace!(await arm.pictureFrom(frame, carriage)));
    // The touch must be counted, whatever becomes of the picture. One that fails is taken again by the next look.
    const [isInPlace] = await Promise.all([glance.catch(() => false), head.move(purpose, then, { goesOn: true })]);
    return isInPlace;
  }

  private async setOff(arm: Arm, path: Point[]): Promise<void> {
    await this.begin();
    await this.ask();
    this.watch.latest = this.logbook.unread = undefined;
    await (this.rehearsed ??= rehearseIfNew(this.run, this.logbook, arm, path));
  }

  private async askPerson(deeds: { purpose: string }[], onTable: Point | undefined): Promise<void> {
    if (deeds.length === 0) return;
    const instruction = `${capitalised(deeds.map(({ purpose }) => purpose).join(', then '))}.`;
    const at = onTable && (this.watch.latest?.seen.toPicture(onTable).map((px) => rounded(px, 1)) as Point | undefined);
    await this.logbook.askAnew({ instruction, at });
    this.awaitsPerson = true;
  }
}

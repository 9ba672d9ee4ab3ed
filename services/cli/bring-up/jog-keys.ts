import { on } from 'node:events';
import { emitKeypressEvents, type Key } from 'node:readline';
import { narratePosition } from '../../../contracts/jobs/narration.ts';
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import type { Pose } from '../../../contracts/rig/motion.ts';
import { describeRig, jogRig } from '../../../contracts/subjects/index.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { requestStop } from '../../../lib/lab/stopping.ts';
import { showProgress, tell, tellFailure } from '../../../lib/terminal/terminal.ts';

const WAYS: Record<string, [keyof Pose, number]> = {
  left: ['xMm', -1],
  right: ['xMm', 1],
  down: ['yMm', -1],
  up: ['yMm', 1],
  d: ['zMm', -1],
  u: ['zMm', 1],
  pagedown: ['zMm', -1],
  pageup: ['zMm', 1],
};
const STEPS_MM: Record<string, number> = { 1: 0.1, 2: 1, 3: 10 };

/** A key that comes again sooner than this is being held down. */
const REPEAT_MS = 120;

const HELP = 'Arrows move X and Y; u and d move Z; 1, 2 and 3 set the step; t works the tool. Space stops; q quits.';

/** The keyboard as a pendant. Piped keys work too. */
export class Pendant {
  private readonly keys: AsyncIterator<[string, Key], unknown>;
  private readonly typedWhileMoving = new WeakSet<Key>();
  private readonly repeated = new WeakSet<Key>();
  private lastKeyAt = -Infinity;
  private isMoving = false;
  private stepMm = 1;
  private engaged = false;

  constructor(
    private readonly bus: Bus,
    private readonly rig: string,
  ) {
    const { stdin } = process;
    emitKeypressEvents(stdin);
    if (stdin.isTTY) stdin.setRawMode(true);
    stdin.on('keypress', (_text, key: Key) => {
      // A held key would pile up, and carry the tool on after it is let go.
      if (this.isMoving && stdin.isTTY) this.typedWhileMoving.add(key);
      if (stdin.isTTY && performance.now() - this.lastKeyAt < REPEAT_MS) this.repeated.add(key);
      this.lastKeyAt = performance.now();
      const isAlarm = key.name === 'space' || (isInterrupt(key) && this.isMoving);
      if (isAlarm) requestStop(bus, rig).catch(tellFailure);
    });
    this.keys = on(stdin, 'keypress', { close: ['end'] }) as AsyncIterator<[string, Key], unknown>;
    tell(HELP);
  }

  /** Jogs until Enter is pressed, and resolves with the position; or with nothing, if the person quits. */
  async jogUntilEnter(): Promise<Partial<Pose> | undefined> {
    let { position } = await this.bus.call(jogRig, { rig: this.rig }, { rig: this.rig });
    const { geometry } = await this.bus.call(describeRig, { rig: this.rig }, {});
    for (;;) {
      showProgress(`${narratePosition(position)}; step ${this.stepMm} mm`);
      const next = await this.keys.next();
      if (next.done) return undefined;
      const [, key] = next.value;
      const { name = '' } = key;
      if (name === 'q' || name === 'escape' || isInterrupt(key)) return undefined;
      if (name === 'space') throw new Failure('stopped', 'The rig was told to stop.').withRemedy('reset');
      if (this.typedWhileMoving.has(key)) continue;
      if (name === 'return' || name === 'enter') return position;
      // Near the table every step takes a press of its own, so that a held key cannot push through a screen.
      const isLow = (position.zMm ?? -Infinity) <= geometry!.tool.hoverZMm;
      if (isLow && this.repeated.has(key) && WAYS[name]?.join() !== 'zMm,1') continue;
      this.stepMm = STEPS_MM[name] ?? this.stepMm;
      const [axis, way] = WAYS[name] ?? [];
      if (axis) position = (await this.jog({ by: { [axis]: way! * this.stepMm } })) ?? position;
      if (name === 't' && (await this.jog({ engage: !this.engaged }))) this.engaged = !this.engaged;
    }
  }

  /** Keys that are typed meanwhile count for nothing, except a stop. */
  async whileMoving<T>(motion: Promise<T>): Promise<T> {
    this.isMoving = true;
    return motion.finally(() => (this.isMoving = false));
  }

  private async jog(request: { by?: Partial<Pose>; engage?: boolean }): Promise<Partial<Pose> | undefined> {
    const { rig } = this;
    try {
      return (await this.whileMoving(this.bus.call(jogRig, { rig }, { rig, ...request }))).position;
    } catch (error) {
      if (!isFailure(error, 'out-of-reach', 'not-homed', 'wrong-tool')) throw error;
      tellFailure(error);
      return undefined;
    }
  }
}

const isInterrupt = ({ ctrl, name }: Key) => ctrl === true && name === 'c';

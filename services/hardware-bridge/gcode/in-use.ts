// Whether a printer is at other work. Only questions are sent, and none that Marlin, Prusa or Klipper acts on.
import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { AXES, type Pose } from '../../../contracts/rig/motion.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import type { Channel } from './channel.ts';
import { parsePosition, stoppedAnswering } from './link.ts';

/** Printers cool a nozzle until it is below 50 °C, and no phone should lie on a bed above 40. */
const HOT_CELSIUS = { nozzle: 50, bed: 40 };
/** A print that heats nothing may rest for a moment. */
const FREE_LOOKS = 3;

/** Not a position, in which a CoreXY counts the steps of its motor B. */
const TEMPERATURES = /^(?:ok )?(?!X:)[A-Z]\w*: ?-?\d/;
/** Other letters are a chamber, a probe or a board, which may be warm at any time. */
const HEATER = /(?:^| )(T\d*|B): ?(-?[\d.]+)(?: ?\/ ?([\d.]+))?/g;
/** Creality's firmware says TF for SD. */
const PROGRESS = /\b(?:SD|TF) printing byte (\d+)\/(\d+)/;
const PAUSED = /^(?:SD print paused|Print saved)/;
const WAITS_FOR_KNOB = /busy: paused for/;

export type Ask = (command: string) => Promise<string[]>;

export const leftAlone = (what: string, until: string): Failure =>
  new Failure('printer-in-use', `The printer is left alone, because ${what}; it can be used once ${until}.`);

export const movedByOthers = (): Failure => leftAlone('its panel or another program is moving it', 'it stands still');
export const busyElsewhere = (): Failure => leftAlone('it is busy with a command from elsewhere', 'that has ended');

export interface Heater {
  part: keyof typeof HOT_CELSIUS;
  celsius: number;
  targetCelsius: number;
}

export function useOfHeater({ part, celsius, targetCelsius }: Heater): Failure | undefined {
  const until = `its heaters are off, and the ${part} is below ${HOT_CELSIUS[part]} °C`;
  if (targetCelsius > 0) return leftAlone(`its ${part} is being heated`, until);
  return celsius >= HOT_CELSIUS[part] ? leftAlone(`its ${part} is still hot`, until) : undefined;
}

function heatIn(line: string): Failure | undefined {
  if (!TEMPERATURES.test(line)) return undefined;
  return [...line.matchAll(HEATER)]
    .map(([, letter, now, target = '0']) =>
      useOfHeater({ part: letter === 'B' ? 'bed' : 'nozzle', celsius: Number(now), targetCelsius: Number(target) }),
    )
    .find(Boolean);
}

export function printIn(line: string): Failure | undefined {
  if (WAITS_FOR_KNOB.test(line))
    return leftAlone('it is paused, and waits for you', 'you have pressed its knob, or answered its screen');
  if (PAUSED.test(line)) return leftAlone('it is paused', 'it has been resumed or cancelled at its own panel');
  // Marlin 1.1 gives these numbers whenever it has a card: 0/0 at first, and those of the last file ever after.
  const [, done, size] = PROGRESS.exec(line) ?? [];
  if (!(Number(done) < Number(size))) return undefined;
  return leftAlone('it is printing', 'the print has ended (if it was cancelled, switch the printer off and on)');
}

export const useIn = (line: string): Failure | undefined => printIn(line) ?? heatIn(line);

/** With no line number, which would upset the count of another host. Fails as soon as a line shows a use. */
function askPlainly(channel: Channel, command: string): Promise<string[]> {
  return channel.record(async () => {
    channel.discardUnread();
    channel.write(`${command}\n`);
    const parse = (line: string) => useIn(line) ?? /^ok\b|No thermistors|busy:/.exec(line)?.[0];
    const reply = await channel.next(parse, channel.timing.silenceMs);
    if (reply instanceof Failure) throw reply;
    if (reply === 'busy:') throw busyElsewhere();
    if (!reply) throw channel.lose(stoppedAnswering(command));
  });
}

/** What keeps a gantry off a printer that is at other work. */
export interface Guard {
  /** A person has typed the command that heats it, and must be able to type the one that ends that. */
  isHeatOurs: boolean;
  /** Resolves if a use becomes known between looks, other than by a line. */
  used?: Promise<Failure>;
  useIn?(line: string): Failure | undefined;
  /** Fails with `printer-in-use`. Its position tells nothing unless our own moves have ended. */
  look(ask: Ask, shouldBeStill?: boolean): Promise<void>;
  /** Our own commands are about to move it. */
  expectMotion?(): void;
}

/** Looks at a printer between our own commands. */
export class Lookout implements Guard {
  isHeatOurs = false;
  private questions = ['M27', 'M105'];
  private lastSeen?: Pose;

  useIn(line: string): Failure | undefined {
    return this.isHeatOurs ? printIn(line) : useIn(line);
  }

  async look(ask: Ask, shouldBeStill = true): Promise<void> {
    for (const question of this.questions) {
      const lines = await ask(question);
      const use = lines.map((line) => this.useIn(line)).find(Boolean);
      if (use) throw use;
      // A firmware without a card or heaters would only complain again each time.
      if (lines.some((line) => /Unknown (command|M code)|No thermistors/.test(line)))
        this.questions = this.questions.filter((other) => other !== question);
    }
    if (!shouldBeStill) return;
    const before = this.lastSeen;
    const now = (this.lastSeen = (await ask('M114')).map(parsePosition).findLast(Boolean));
    if (before && now && AXES.some((axis) => before[axis] !== now[axis])) throw movedByOthers();
  }

  expectMotion(): void {
    delete this.lastSeen;
  }
}

/** Before anything else is sent to a printer. The second look shows whether another host is moving it. */
export async function refuseIfInUse(channel: Channel, lookout: Lookout): Promise<void> {
  const ask: Ask = (command) => askPlainly(channel, command);
  await lookout.look(ask);
  await sleep(channel.timing.quietMs);
  await lookout.look(ask);
}

/**
 * Holds the port open until the printer is free, or the connection has ended: opening it again can reset the board,
 * and that ends a print.
 */
export async function waitUntilFree(channel: Channel, onUse: (use: Failure) => void): Promise<void> {
  const lookout = new Lookout();
  for (let freeLooks = 0; freeLooks < FREE_LOOKS;) {
    try {
      // One that waits for heat takes no commands, and questions would pile up until its buffer overflowed.
      channel.discardUnread();
      const sign = await channel.next(
        (line) => useIn(line) ?? (line.includes('busy:') || undefined),
        channel.timing.silenceMs,
      );
      if (sign instanceof Failure) throw sign;
      if (sign) continue;
      await lookout.look((command) => askPlainly(channel, command));
      freeLooks++;
    } catch (error) {
      if (!isFailure(error, 'printer-in-use')) return;
      freeLooks = 0;
      onUse(error);
    }
  }
}

import type { WebSocket } from 'ws';
import { z } from 'zod';
import { Failure, messageOf } from '../../../../contracts/messages/failure.ts';
import type { HostGantry } from '../../../../contracts/rig/devices.ts';
import type { Pose } from '../../../../contracts/rig/motion.ts';
import { sleep, unlessAborted } from '../../../../lib/work/waiting.ts';
import type { Driver } from '../../gcode/gantry.ts';
import { busyElsewhere } from '../../gcode/in-use.ts';
import { poseOf } from '../../gcode/link.ts';
import { klipperDriverOn } from '../../klipper/driver.ts';
import { KlipperLink } from '../../klipper/link.ts';
import { Host } from '../host.ts';
import { isSamePlace, printing } from '../lookout.ts';
import { askKlipper, askServer } from './report.ts';
import { heatersIn, jobIn, Status, WATCHED } from './status.ts';

const Message = z.object({
  id: z.number().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
  method: z.string().optional(),
  params: z.array(z.unknown()).default([]),
});
type Message = z.infer<typeof Message>;
const Queried = z.object({ status: Status });
const Stored = z.object({
  gcode_store: z.array(z.object({ message: z.string(), time: z.number(), type: z.string() })),
});

/** Far more than go out between two looks. */
const STORED_LINES = 200;
const SILENT = /^(G1|G4|M400)\b/;

/** Klipper behind Moonraker, made to answer as its virtual serial port does, so that one link drives both. */
export class Moonraker extends Host {
  private socket?: WebSocket;
  private lastId = 0;
  private readonly calls = new Map<number, (answer: Pick<Message, 'result' | 'error'>) => void>();
  private readonly status: Status = {};
  /** The time of the last command in Moonraker's store that has been looked at. */
  private storedUntil?: number;

  async open(): Promise<void> {
    const { notReady } = await askServer(this.api);
    if (notReady) throw notReady;
    this.socket = await this.api.listen(
      '/websocket',
      (message) => this.receive(message),
      (why) => this.end(why),
    );
    await this.subscribe();
    this.lookout.refresh = () => this.readStore();
    await this.readStore();
    // Klipper calls any work "Printing", until about a second after its end.
    const isBusy = () => !this.lookout.use && this.status.idle_timeout?.state === 'Printing';
    const deadline = performance.now() + this.channel.timing.silenceMs;
    while (isBusy() && performance.now() < deadline) await sleep(this.channel.timing.quietMs);
    if (isBusy()) this.lookout.seeVisit(busyElsewhere());
  }

  async startDriver(settings: HostGantry): Promise<Driver> {
    const { version, config } = await askKlipper(this.api);
    const driver = klipperDriverOn(new KlipperLink(this.channel), settings, version, config);
    this.lookout.isWhereLeft = async () => this.isAt(await driver.motion.end());
    return driver;
  }

  protected carry(lines: string[]): void {
    for (const line of lines) {
      // As a script, a stop would wait its turn.
      if (/^M112\b/i.test(line)) this.call('printer.emergency_stop').catch(() => undefined);
      else void this.run(line);
    }
  }

  protected hangUp(): Promise<void> {
    this.socket?.close();
    return Promise.resolve();
  }

  protected override end(why: string): void {
    super.end(why);
    for (const answer of this.calls.values()) answer({ error: { message: why } });
  }

  private async run(script: string): Promise<void> {
    this.lookout.expectCommand(script);
    try {
      await this.call('printer.gcode.script', { script });
      // What a command prints can come after its result, but not after the result of one more call.
      if (!SILENT.test(script)) await this.call('printer.info');
    } catch (error) {
      this.hear(`!! ${messageOf(error).trim().split('\n')[0]}`);
    }
    this.hear('ok');
  }

  private async call(method: string, params = {}): Promise<unknown> {
    const id = ++this.lastId;
    const { result, error } = await new Promise<Pick<Message, 'result' | 'error'>>((resolve) => {
      this.calls.set(id, resolve);
      this.socket!.send(
        JSON.stringify({ jsonrpc: '2.0', id, method, params }),
        (cause) => cause && resolve({ error: cause }),
      );
    });
    this.calls.delete(id);
    if (error) throw new Error(error.message);
    return result;
  }

  /** For calls that do not wait for the printer. */
  private async ask<Result>(method: string, params: object, result: z.ZodType<Result>): Promise<Result> {
    try {
      return result.parse(
        await unlessAborted(this.call(method, params), AbortSignal.timeout(3 * this.channel.timing.silenceMs)),
      );
    } catch (error) {
      throw (
        this.channel.loss ?? this.api.fault(`failed at ${method} (${messageOf(error).split('\n')[0]}); see its log`)
      );
    }
  }

  private receive(json: unknown): void {
    const { data: message } = Message.safeParse(json);
    if (message?.id !== undefined) return this.calls.get(message.id)?.(message);
    const [news] = message?.params ?? [];
    if (message?.method === 'notify_status_update') this.update(Status.safeParse(news).data ?? {});
    if (message?.method === 'notify_gcode_response') this.hearKlipper(String(news));
    if (message?.method === 'notify_klippy_shutdown') this.hear('// Klipper state: Shutdown');
    if (message?.method === 'notify_klippy_disconnected') {
      this.isListening = false;
      this.hear('// Klipper state: Disconnect');
    }
    if (message?.method !== 'notify_klippy_ready') return;
    // A restart ends every subscription.
    this.subscribe().then(
      () => this.hear('// Klipper state: Ready'),
      (error: Failure) => this.end(error.message),
    );
  }

  /** Every client hears every line, so errors are taken only from the results of our own calls. */
  private hearKlipper(text: string): void {
    // This comes up to 250 ms ahead of the print's state.
    if (text.startsWith('File opened:')) this.lookout.seeVisit(printing());
    if (!/^(!!|ok\b|\/\/ Klipper state: Ready)/.test(text)) this.hear(text);
  }

  private async subscribe(): Promise<void> {
    this.update((await this.ask('printer.objects.subscribe', { objects: WATCHED }, Queried)).status);
    this.isListening = true;
  }

  private update(changes: Status): void {
    for (const name of Object.keys(WATCHED)) this.status[name] = { ...this.status[name], ...changes[name] };
    this.lookout.seeJob(jobIn(this.status));
    this.lookout.seeHeaters(heatersIn(this.status));
  }

  /** Moonraker does not announce the commands of other clients, but keeps a list of them. */
  private async readStore(): Promise<void> {
    const { gcode_store: store } = await this.ask('server.gcode_store', { count: STORED_LINES }, Stored);
    const commands = store.filter(({ type }) => type === 'command');
    // Found by its place in the list, for a Pi's clock may be set back.
    const fresh = commands.slice(commands.findLastIndex(({ time }) => time === this.storedUntil) + 1);
    if (this.storedUntil !== undefined) for (const { message } of fresh) this.lookout.seeCommand(message);
    this.storedUntil = commands.at(-1)?.time ?? this.storedUntil ?? 0;
  }

  /** The last update may be 250 ms old, and a query may take as long, so that is made only in doubt. */
  private async isAt(pose: Pose): Promise<boolean> {
    const shows = ({ gcode_move }: Status) => {
      const shown = poseOf([gcode_move?.gcode_position].flat().map(String));
      return !!shown && isSamePlace(shown, pose);
    };
    if (shows(this.status)) return true;
    return shows((await this.ask('printer.objects.query', { objects: { gcode_move: null } }, Queried)).status);
  }
}

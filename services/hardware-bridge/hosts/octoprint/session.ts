import { setImmediate } from 'node:timers/promises';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import { messageOf } from '../../../../contracts/messages/failure.ts';
import type { HostGantry } from '../../../../contracts/rig/devices.ts';
import { oneAtATime, unlessAborted } from '../../../../lib/work/waiting.ts';
import type { Driver } from '../../gcode/gantry.ts';
import { identityIn, type Identity } from '../../gcode/identify.ts';
import { printIn } from '../../gcode/in-use.ts';
import { parsePosition } from '../../gcode/link.ts';
import { notMarlin } from '../../marlin/builds.ts';
import { marlinDriverOn } from '../../marlin/driver.ts';
import { Host } from '../host.ts';
import { isSamePlace } from '../lookout.ts';
import { OctoPrintLink } from './link.ts';
import { type Message, parseMessage, SIGNS } from './push.ts';
import { Connection, heatersIn, jobIn, unconnected } from './state.ts';

const Login = z.object({
  name: z.string().nullish(),
  session: z.string().optional(),
  needs: z.object({ role: z.array(z.string()).default([]) }),
});

const NEEDED = { status: 'Status', control: 'Control', monitor_terminal: 'Terminal', connection: 'Connection' };
/** Ahead of a stop in OctoPrint's queue there are at most two lines, of ours or its own. */
const ACKS_FOR_A_STOP = 3;
/** A line that we send at no other time. */
const AFTER_REST = 'M118 Tablehand';

/** OctoPrint owns the serial port: it queues our lines, numbers them, and shows the answers in its terminal. */
export class OctoPrint extends Host {
  private socket?: WebSocket;
  private connection?: z.infer<typeof Connection>['current'];
  private readonly unsent: string[] = [];
  private readonly inOrder = oneAtATime();
  /** Is told each state, and each line of ours that goes out. */
  private onNews?: (news: string) => void;
  private onHistory?: () => void;

  async open(): Promise<void> {
    const { api } = this;
    this.connection = (await api.call('/api/connection', Connection)).current;
    const problem = unconnected(api, this.connection.state);
    if (problem) throw problem;
    const { name, session, needs } = await api.call('/api/login', Login, { passive: true });
    if (!name) throw api.wrongKey();
    const missing = Object.entries(NEEDED).flatMap(([role, title]) => (needs.role.includes(role) ? [] : title));
    if (missing.length > 0) throw api.wrongKey(`needs the key of a user with the permission ${missing.join(' and ')}`);

    const history = new Promise<void>((resolve) => (this.onHistory = resolve));
    this.socket = await api.listen(
      '/sockjs/websocket',
      (json) => this.receive(parseMessage(json)),
      (why) => this.end(why),
    );
    this.socket.send(JSON.stringify({ auth: `${name}:${session}` }));
    await unlessAborted(history, AbortSignal.timeout(3 * this.channel.timing.silenceMs)).catch(() => {
      throw this.channel.loss ?? api.fault('sends no state over its WebSocket; restart it, in safe mode if need be');
    });
  }

  /** Only questions are sent. */
  async identify(link: OctoPrintLink): Promise<Identity> {
    // OctoPrint does not notice every print that is started from the printer's own card.
    const lines = await link.askAll(['M27', 'M115']);
    return identityIn(lines) ?? { lines };
  }

  async startDriver(_: HostGantry, safeState: string[]): Promise<Driver> {
    const link = new OctoPrintLink(this.channel, this, safeState);
    const identity = await this.identify(link);
    const problem = whyNotDriven(identity);
    if (problem) throw this.api.fault(problem);
    // Repetier says `ok` as it reads a line, and only then runs it.
    if (!identity.family && !(await link.ask('M114')).some(parsePosition))
      throw notMarlin(identity, 'M400 cannot be trusted to wait for the end of a move');
    await link.learnHowToStop(identity);
    const driver = await marlinDriverOn(link, identity, safeState);
    this.lookout.isWhereLeft = async () => isSamePlace(await driver.motion.end(), await link.glance());
    return driver;
  }

  /**
   * After M112 OctoPrint closes the port, too soon to hear the firmware halt. Opening it again resets most boards.
   * Resolves once the firmware answers again and has no moves left.
   */
  async reconnect(signal: AbortSignal): Promise<void> {
    const { port, baudrate, printerProfile } = this.connection!;
    const until = (awaited: string) =>
      unlessAborted(new Promise<void>((resolve) => (this.onNews = (news) => news === awaited && resolve())), signal);
    const request = { command: 'connect', port, baudrate, printerProfile };
    await Promise.all([until('Operational'), this.api.call('/api/connection', z.unknown(), request)]);
    const answered = until(AFTER_REST);
    this.carry(['M400', AFTER_REST]);
    await answered;
  }

  /** Lines that come together go in one request, so that no delay on the way can stretch a tap. */
  protected carry(lines: string[]): void {
    for (const line of lines) this.lookout.expectCommand(line);
    this.unsent.push(...lines);
    void this.inOrder(async () => {
      await setImmediate();
      const commands = this.unsent.splice(0);
      if (commands.length === 0 || this.lookout.use) return;
      await this.api.call('/api/printer/command', z.unknown(), { commands });
      // Unless the firmware has an emergency parser, M410 waits in the queue for an "ok" that comes after the move.
      for (let acks = 0; commands.includes('M410') && acks < ACKS_FOR_A_STOP; acks++)
        await this.api.call('/api/connection', z.unknown(), { command: 'fake_ack' });
    }).catch((error: unknown) => this.channel.lose(messageOf(error)));
  }

  protected async hangUp(): Promise<void> {
    await this.inOrder(() => Promise.resolve());
    this.socket?.close();
  }

  private receive(message: Message | undefined): void {
    if (message?.type === 'signed-out') this.end(this.api.wrongKey('has ended the session of the key').message);
    if (message?.type === 'error') this.hear(`Error:${message.text}`);
    if (message?.type === 'position' || message?.type === 'suppressed')
      this.hear(`${SIGNS[message.type]} ${message.text}`);
    if (message?.type === 'state') this.seeState(message.state);
    if (message?.type !== 'history' && message?.type !== 'current') return;
    if (message.temperatures) this.lookout.seeHeaters(heatersIn(message.temperatures));
    // Events tell the state sooner than this message does, and the terminal's history is not ours.
    if (message.type === 'current') return message.terminal.forEach((line) => this.readTerminal(line));
    this.seeState(message.state);
    this.onHistory?.();
  }

  private seeState(state: string): void {
    this.lookout.seeJob(jobIn(state));
    this.onNews?.(state);
    const problem = unconnected(this.api, state);
    this.isListening = !problem;
    if (problem) this.hear(`${SIGNS.unconnected} ${problem.message}`);
  }

  private readTerminal(line: string): void {
    const sent = /^Send: (?:N\d+ )?(.*?)(?:\*\d+)?$/.exec(line)?.[1];
    if (sent) this.hear(`${this.lookout.seeCommand(sent) ? SIGNS.sentLast : SIGNS.sent} ${sent}`);
    if (sent) this.onNews?.(sent);
    const answer = /^Recv: (.*)/.exec(line)?.[1];
    if (!answer) return;
    const use = printIn(answer);
    if (use) this.lookout.seeVisit(use);
    this.hear(answer);
  }
}

/** Goes on from OctoPrint's name. */
export function whyNotDriven({ family = 'marlin', name }: Identity): string | undefined {
  if (family === 'marlin') return undefined;
  if (family === 'klipper')
    return 'leads to Klipper, which it cannot restart after a stop; give the address of Moonraker';
  return `leads to ${name}, and only Marlin is driven through it; disconnect it there, and give the serial port`;
}

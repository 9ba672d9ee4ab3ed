import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import x11, { type Display, type XTest } from 'x11';
import { Failure } from '../../../contracts/messages/failure.ts';
import type { Point } from '../../../contracts/messages/geometry.ts';
import { endProcess, requireProgram, spawnDependent } from '../../../lib/system/programs.ts';

export const DESKTOP_PX = 1200;
const Z_PIXMAP = 2;

export interface Bitmap {
  width: number;
  height: number;
  rgb: Uint8Array;
}

/** A private X display, with a pointer and a keyboard that we work. */
export class Desktop {
  private constructor(
    readonly server: ChildProcess,
    readonly environment: NodeJS.ProcessEnv,
    private readonly display: Display,
    private readonly input: XTest,
    private readonly keymap: number[][],
  ) {}

  static async start(): Promise<Desktop> {
    const args = ['-displayfd', '1', '-nolisten', 'tcp', '-noreset', '-screen', '0', `${DESKTOP_PX}x${DESKTOP_PX}x24`];
    const server = spawnDependent(requireProgram('Xvfb'), args, { stdio: ['ignore', 'pipe', 'ignore'] });
    const [number] = (await Promise.race([once(server.stdout!, 'data'), once(server, 'exit')])) as [unknown];
    if (!Buffer.isBuffer(number)) throw new Failure('missing-software', 'Xvfb did not start.');

    const name = `:${number.toString().trim()}`;
    const display = await promisify(x11.createClient)({ display: name });
    const { client, min_keycode: first, max_keycode: last } = display;
    // The server's exit is what counts, and its owner watches for that.
    client.on('error', () => undefined);
    const input = await promisify(client.require.bind(client))('xtest');
    const keymap = await promisify(client.GetKeyboardMapping.bind(client))(first, last - first);
    // Nothing of the user's own desktop, such as Wayland, scaling or a theme, may reach the app.
    const environment = { DISPLAY: name, PATH: process.env.PATH, HOME: '/nonexistent', NO_AT_BRIDGE: '1' };
    return new Desktop(server, environment, display, input, keymap);
  }

  async grab(left: number, top: number, width: number, height: number): Promise<Bitmap> {
    const { client } = this.display;
    const getImage = promisify(client.GetImage.bind(client)) as (...args: number[]) => Promise<{ data: Buffer }>;
    const { data } = await getImage(Z_PIXMAP, this.root, left, top, width, height, 0xffff_ffff);
    return { width, height, rgb: rgbOf(data, width * height) };
  }

  pointAt([x, y]: Point): void {
    this.input.FakeInput(this.input.MotionNotify, 0, 0, this.root, Math.floor(x), Math.floor(y));
  }

  click(button: number): void {
    for (const isDown of [true, false]) this.hold(button, isDown);
  }

  hold(button: number, isDown: boolean): void {
    this.send(isDown ? this.input.ButtonPress : this.input.ButtonRelease, button);
  }

  /** Goes to the window under the pointer. */
  type(letter: string): void {
    const keycode = this.display.min_keycode + this.keymap.findIndex(([symbol]) => symbol === letter.charCodeAt(0));
    for (const type of [this.input.KeyPress, this.input.KeyRelease]) this.send(type, keycode);
  }

  async close(): Promise<void> {
    this.display.client.terminate();
    await endProcess(this.server);
  }

  private get root(): number {
    return this.display.screen[0].root;
  }

  private send(type: number, detail: number): void {
    this.input.FakeInput(type, detail, 0, this.root, 0, 0);
  }
}

/** X keeps a pixel as blue, green, red and a spare byte. */
function rgbOf(pixels: Uint8Array, count: number): Uint8Array {
  const rgb = new Uint8Array(3 * count);
  for (let from = 0, to = 0; to < rgb.length; from += 4, to += 3) {
    rgb[to] = pixels[from + 2]!;
    rgb[to + 1] = pixels[from + 1]!;
    rgb[to + 2] = pixels[from]!;
  }
  return rgb;
}

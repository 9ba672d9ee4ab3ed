import { type ChildProcess, execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { Failure } from '../../../contracts/messages/failure.ts';
import { between, type Point } from '../../../contracts/messages/geometry.ts';
import { endProcess, hasEnded, requireProgram, spawnDependent } from '../../../lib/system/programs.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import type { PuzzleName } from '../schemas/names.ts';
import { flashShareOf } from './apps.ts';
import { type Bitmap, type Desktop, DESKTOP_PX } from './desktop.ts';
import type { Input } from './touch-rules.ts';

/** The window's menu bar lies above the canvas, and a phone does not show it. */
const MAX_MENU_PX = 60;
const APP_DEADLINE_MS = 30_000;
const FLASH_PIXELS = 1500;
const FLASH_MS = 500;
/** The app drops pointer motion that comes before it has dealt with the event before. */
const DRAG_STEP_MS = 40;

export const programOf = (game: PuzzleName): string => requireProgram(`sgt-${game}`);

async function runApp(game: PuzzleName, args: string[], env?: NodeJS.ProcessEnv): Promise<string> {
  const running = promisify(execFile)(programOf(game), args, { env, timeout: APP_DEADLINE_MS });
  const { stdout } = await running.catch(({ stderr = '', killed }: { stderr?: string; killed?: boolean }) => {
    const said = /game ID \((.*)\) nor/.exec(stderr)?.[1] ?? stderr.trim().split('\n').at(-1)?.split(': ').at(-1);
    const cause = killed ? 'it took too long' : said;
    throw new Failure('bad-input', `The puzzle app cannot make this puzzle (${cause}).`);
  });
  return stdout.trim();
}

export const generatePuzzle = (game: PuzzleName, preset: string, seed: number): Promise<string> =>
  runApp(game, ['--generate', '1', `${preset}#${seed}`]);

/** The app's own picture of a fresh puzzle. */
export async function screenshot(desktop: Pick<Desktop, 'environment'>, game: PuzzleName, id: string): Promise<Bitmap> {
  const folder = await mkdtemp(join(tmpdir(), 'tablehand-'));
  try {
    const file = join(folder, 'canvas.png');
    await runApp(game, ['--screenshot', file, id], desktop.environment);
    const { data, info } = await sharp(file).removeAlpha().raw().toBuffer({ resolveWithObject: true });
    if (Math.max(info.width, info.height) > DESKTOP_PX - MAX_MENU_PX) {
      throw new Failure('too-large', 'The puzzle is too large for the simulated phone.');
    }
    return { width: info.width, height: info.height, rgb: data };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** One of Simon Tatham's puzzles, running for real. Points are pixels of its canvas. */
export class PuzzleApp {
  private sent = Promise.resolve();
  private sentAt = 0;

  private constructor(
    private readonly desktop: Desktop,
    private readonly process: ChildProcess,
    readonly canvas: { top: number; width: number; height: number },
    private readonly flashPixels: number,
  ) {}

  /** Resolves once the window shows `expected`, which also tells where the canvas begins. */
  static async launch(desktop: Desktop, game: PuzzleName, id: string, expected: Bitmap): Promise<PuzzleApp> {
    const app = spawnDependent(programOf(game), [id], { env: desktop.environment, stdio: 'ignore' });
    const { width, height } = expected;
    const deadline = performance.now() + APP_DEADLINE_MS;
    while (!hasEnded(app) && performance.now() < deadline) {
      await sleep(50);
      const { rgb } = await desktop.grab(0, 0, width, height + MAX_MENU_PX);
      for (let top = 0; top <= MAX_MENU_PX; top++) {
        const shown = rgb.subarray(top * width * 3, (top + height) * width * 3);
        if (!differInMoreThan(0.002 * width * height, shown, expected.rgb)) {
          const flashShare = flashShareOf(game);
          const flashPixels = flashShare ? flashShare * width * height : FLASH_PIXELS;
          return new PuzzleApp(desktop, app, { top, width, height }, flashPixels);
        }
      }
    }
    await endProcess(app);
    throw new Failure('internal', "The puzzle app's window did not appear.");
  }

  async picture(): Promise<Bitmap> {
    await this.sent;
    return this.desktop.grab(0, this.canvas.top, this.canvas.width, this.canvas.height);
  }

  send(input: Input): void {
    this.sent = this.sent.then(() => this.perform(input)).then(() => void (this.sentAt = performance.now()));
  }

  /** The app keeps no flag that can be read, but it flashes when the move that solves the puzzle is redone. */
  async isSolved(lastMoves = 1): Promise<boolean> {
    await this.sent;
    this.desktop.pointAt([1, this.canvas.top + 1]);
    await sleep(Math.max(0, this.sentAt + FLASH_MS - performance.now()));
    for (let move = 0; move < lastMoves; move++) this.desktop.type('u');
    await sleep(FLASH_MS / 2);
    const frames = [(await this.picture()).rgb];
    for (let move = 0; move < lastMoves; move++) this.desktop.type('r');
    for (const end = performance.now() + 2 * FLASH_MS; performance.now() < end; await sleep(30)) {
      frames.push((await this.picture()).rgb);
    }
    const ends = [frames[0]!, frames.at(-1)!];
    return frames.some((frame) => ends.every((end) => differInMoreThan(this.flashPixels, frame, end)));
  }

  async close(): Promise<void> {
    await this.sent;
    await endProcess(this.process);
  }

  private async perform(input: Input): Promise<void> {
    const { desktop } = this;
    const pointAt = ([x, y]: Point) => desktop.pointAt([x, y + this.canvas.top]);
    if ('key' in input) return desktop.type(input.key);
    pointAt(input.at);
    if (!input.to) return desktop.click(input.button);
    desktop.hold(input.button, true);
    for (const share of [0.5, 0.95, 1]) {
      await sleep(DRAG_STEP_MS);
      pointAt(between(input.at, input.to, share));
    }
    await sleep(DRAG_STEP_MS);
    desktop.hold(input.button, false);
  }
}

function differInMoreThan(pixels: number, a: Uint8Array, b: Uint8Array): boolean {
  let count = 0;
  for (let green = 1; green < a.length && count <= pixels; green += 3) if (a[green] !== b[green]) count++;
  return count > pixels;
}

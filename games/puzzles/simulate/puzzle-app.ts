import { type ChildProcess, execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { Failure } from '../../../contracts/messages/failure.ts';
import { between, type Point } from '../../../contracts/messages/geometry.ts';
import { endProcess, hasEnded, requireProgram, spawnDependent } from '../../../lib/system/programs.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import type { PuzzleName } from '../schemas/names.ts';
import { traitsOf } from './apps.ts';
import { type Bitmap, Desktop, DESKTOP_PX } from './desktop.ts';
import { type Input, LEFT_BUTTON } from './touch-rules.ts';
import { saysSolved, showsFlash } from './verdict.ts';

/** The window's menu bar lies above the canvas, and a phone does not show it. */
const MAX_MENU_PX = 60;
/** A canvas that is narrower than the menu bar lies in the middle of the window. */
const MAX_MENU_WIDTH_PX = 200;
const STATUS_BAR_PX = 32;
const APP_DEADLINE_MS = 30_000;
const FLASH_PIXELS = 100;
const FLASH_MS = 500;
/** The app drops pointer motion that comes before it has dealt with the event before. */
const DRAG_STEP_MS = 40;
/** An app that is gliding or flashing draws several times between two looks. */
const REST = { looks: 40, apartMs: 45 };
/** On a busy computer a flash can pass undrawn or unseen. */
const FILM = { apartMs: 30, mostLagMs: 130, attempts: 4 };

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
    await runApp(game, ['--screenshot', file, id], { ...desktop.environment, ...traitsOf(game).environment });
    const { data, info } = await sharp(file).removeAlpha().raw().toBuffer({ resolveWithObject: true });
    if (Math.max(info.width, info.height) > DESKTOP_PX - MAX_MENU_PX - STATUS_BAR_PX) {
      throw new Failure('too-large', 'The puzzle is too large for the simulated phone.');
    }
    return { width: info.width, height: info.height, rgb: data };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** One of Simon Tatham's puzzles, running for real. Points are pixels of its canvas. */
export class PuzzleApp {
  private static solvedBar?: Promise<Bitmap>;
  private sent = Promise.resolve();
  private sentAt = 0;
  private isAtRest = true;

  private constructor(
    private readonly desktop: Desktop,
    private readonly process: ChildProcess,
    readonly canvas: { left: number; top: number; width: number; height: number },
    private readonly puzzle: { game: PuzzleName; id: string },
  ) {}

  /** Resolves once the window shows `expected`, which also tells where the canvas begins. */
  static async launch(desktop: Desktop, game: PuzzleName, id: string, expected: Bitmap): Promise<PuzzleApp> {
    const env = { ...desktop.environment, ...traitsOf(game).environment };
    const app = spawnDependent(programOf(game), [id], { env, stdio: 'ignore' });
    const { width, height } = expected;
    const deadline = performance.now() + APP_DEADLINE_MS;
    while (!hasEnded(app) && performance.now() < deadline) {
      await sleep(50);
      const windowPx = (await desktop.grab(0, 0, MAX_MENU_WIDTH_PX, 1)).rgb.indexOf(0) / 3;
      const left = Math.max(0, Math.floor((windowPx - width) / 2));
      const { rgb } = await desktop.grab(left, 0, width, height + MAX_MENU_PX);
      for (let top = 0; top <= MAX_MENU_PX; top++) {
        const shown = rgb.subarray(top * width * 3, (top + height) * width * 3);
        if (!differInMoreThan(0.002 * width * height, shown, expected.rgb))
          return new PuzzleApp(desktop, app, { left, top, width, height }, { game, id });
      }
    }
    await endProcess(app);
    throw new Failure('internal', "The puzzle app's window did not appear.");
  }

  async picture(): Promise<Bitmap> {
    await this.sent;
    const { left, top, width, height } = this.canvas;
    return this.desktop.grab(left, top, width, height);
  }

  /** The app keeps real time, so a simulator that is sped up would see it lag behind the touches, or in mid-glide. */
  async untilAtRest(): Promise<void> {
    for (let look = 0; !this.isAtRest && look < REST.looks; look++) {
      const [before, wasBusy] = [await this.picture(), await this.isBusy()];
      await sleep(REST.apartMs);
      this.isAtRest =
        !wasBusy && !(await this.isBusy()) && Buffer.compare(before.rgb, (await this.picture()).rgb) === 0;
    }
  }

  send(input: Input): void {
    this.isAtRest = false;
    this.sent = this.sent.then(() => this.perform(input)).then(() => void (this.sentAt = performance.now()));
  }

  async isSolved(lastMoves = 1): Promise<boolean> {
    const { isSolved, flashShare, endsWithFlash } = traitsOf(this.puzzle.game);
    await this.untilAtRest();
    if (isSolved) return isSolved(await this.picture(), this.puzzle.id);
    const bar = endsWithFlash ? undefined : await this.statusBar();
    if (bar) return saysSolved(bar, await (PuzzleApp.solvedBar ??= PuzzleApp.solveOne()));
    const { width, height } = this.canvas;
    for (let attempt = 1; ; attempt++) {
      const { frames, hasLagged } = await this.filmRedo(lastMoves);
      if (showsFlash(frames, flashShare ? flashShare * width * height : FLASH_PIXELS)) return true;
      if (!hasLagged || attempt === FILM.attempts) return false;
    }
  }

  async close(): Promise<void> {
    await this.sent;
    await endProcess(this.process);
  }

  /** The status bar of a Fifteen that one tap has solved. */
  private static async solveOne(): Promise<Bitmap> {
    const [desktop, game, id] = [await Desktop.start(), 'fifteen', '3x2:1,2,3,4,0,5'];
    try {
      const app = await PuzzleApp.launch(desktop, game, id, await screenshot(desktop, game, id));
      app.send({ button: LEFT_BUTTON, at: [0.75 * app.canvas.width, 0.7 * app.canvas.height] });
      await app.untilAtRest();
      return (await app.statusBar().finally(() => app.close()))!;
    } finally {
      await desktop.close();
    }
  }

  /** Undefined if the window ends with the canvas. The desktop is black. */
  private async statusBar(): Promise<Bitmap | undefined> {
    const { top, width, height } = this.canvas;
    const bar = await this.desktop.grab(0, top + height + 2, width, STATUS_BAR_PX - 2);
    return bar.rgb[1] === 0 ? undefined : bar;
  }

  /** The app flashes again when the move that solved the puzzle is undone and redone. */
  private async filmRedo(lastMoves: number): Promise<{ frames: Uint8Array[]; hasLagged: boolean }> {
    this.desktop.pointAt([1, this.canvas.top + 1]);
    await sleep(Math.max(0, this.sentAt + FLASH_MS - performance.now()));
    for (let move = 0; move < lastMoves; move++) this.send({ key: 'u' });
    await this.untilAtRest();
    const frames = [(await this.picture()).rgb];
    for (let move = 0; move < lastMoves; move++) this.send({ key: 'r' });
    const began = performance.now();
    // Since when the app has been due to draw, or we to look.
    let [idleAt, hasLagged] = [began, false];
    while (performance.now() < began + 2 * FLASH_MS) {
      frames.push((await this.picture()).rgb);
      hasLagged ||= performance.now() - idleAt > FILM.mostLagMs;
      if (!(await this.isBusy())) idleAt = performance.now();
      await sleep(FILM.apartMs);
    }
    await this.untilAtRest();
    return { frames: [...frames, (await this.picture()).rgb], hasLagged };
  }

  /** Whether it is running, or waiting for its turn to. One that has ended is not. */
  private async isBusy(): Promise<boolean> {
    return (await readFile(`/proc/${this.process.pid}/stat`, 'utf8').catch(() => '')).includes(') R ');
  }

  private async catchUp(): Promise<void> {
    for (let look = 0; look < REST.looks && (look === 0 || (await this.isBusy())); look++) await sleep(DRAG_STEP_MS);
  }

  private async perform(input: Input): Promise<void> {
    const { desktop } = this;
    const pointAt = ([x, y]: Point) => desktop.pointAt([x + this.canvas.left, y + this.canvas.top]);
    if ('key' in input) return desktop.type(input.key);
    pointAt(input.at);
    if (!input.to) return desktop.click(input.button);
    desktop.hold(input.button, true);
    for (const share of [0.5, 0.95, 1]) {
      await this.catchUp();
      pointAt(between(input.at, input.to, share));
    }
    await this.catchUp();
    desktop.hold(input.button, false);
  }
}

function differInMoreThan(pixels: number, a: Uint8Array, b: Uint8Array): boolean {
  let count = 0;
  for (let green = 1; green < a.length && count <= pixels; green += 3) if (a[green] !== b[green]) count++;
  return count > pixels;
}

// A display and an app take 100 MB, which a small computer misses. So a phone that nobody touches keeps only its picture.
import { oneAtATime, sleep } from '../../../lib/work/waiting.ts';
import { type Bitmap, Desktop } from './desktop.ts';
import type { PuzzleApp } from './puzzle-app.ts';
import type { Input } from './touch-rules.ts';

const DOZE_MS = 45_000;
/** The longest that an app is given to catch up with the inputs that are sent to it again. */
const CATCH_UP = { looks: 40, apartMs: 50 };

/** One desktop for all who hold it, which runs only while someone does. */
export class Display {
  private running?: Promise<Desktop>;
  private holders = 0;

  constructor(private readonly onLoss: () => void = () => undefined) {}

  /** Each hold needs a `release`, even if it fails. */
  hold(): Promise<Desktop> {
    this.holders++;
    return (this.running ??= Desktop.start().then((desktop) => {
      desktop.server.on('exit', this.onLoss);
      return desktop;
    }));
  }

  async release(): Promise<void> {
    if (--this.holders > 0) return;
    const { running } = this;
    this.running = undefined;
    const desktop = await running?.catch(() => undefined);
    desktop?.server.off('exit', this.onLoss);
    await desktop?.close();
  }
}

export type App = Pick<PuzzleApp, 'canvas' | 'picture' | 'untilAtRest' | 'send' | 'isSolved' | 'close'>;

/** An app that ends when it is left alone, and is started again and given the same inputs when it is next touched. */
export class DozingApp implements App {
  readonly canvas: App['canvas'];
  private readonly inputs: Input[] = [];
  private readonly inTurn = oneAtATime();
  private readonly timer: NodeJS.Timeout;
  /** The running app, or while it dozes its last picture. */
  private state: PuzzleApp | Bitmap;

  /** Takes over a hold on the display. */
  constructor(
    app: PuzzleApp,
    private readonly display: Display,
    private readonly launch: (desktop: Desktop) => Promise<PuzzleApp>,
  ) {
    this.state = app;
    this.canvas = app.canvas;
    this.timer = setTimeout(() => void this.doze(), DOZE_MS).unref();
  }

  picture(): Promise<Bitmap> {
    return this.inTurn(async () => ('rgb' in this.state ? this.state : this.state.picture()));
  }

  untilAtRest(): Promise<void> {
    return this.inTurn(async () => ('rgb' in this.state ? undefined : this.state.untilAtRest()));
  }

  send(input: Input): void {
    void this.inTurn(async () => {
      (await this.awake()).send(input);
      this.inputs.push(input);
    });
  }

  isSolved(lastMoves?: number): Promise<boolean> {
    return this.inTurn(async () => (await this.awake()).isSolved(lastMoves));
  }

  doze(): Promise<void> {
    return this.inTurn(async () => {
      const app = this.state;
      if ('rgb' in app) return;
      this.state = await app.picture();
      await this.end(app);
    });
  }

  close(): Promise<void> {
    return this.inTurn(async () => {
      clearTimeout(this.timer);
      if (!('rgb' in this.state)) await this.end(this.state);
    });
  }

  private async end(app: PuzzleApp): Promise<void> {
    await app.close();
    await this.display.release();
  }

  private async awake(): Promise<PuzzleApp> {
    this.timer.refresh();
    const last = this.state;
    if (!('rgb' in last)) return last;
    const app = (this.state = await this.launch(await this.display.hold()));
    for (const input of this.inputs) app.send(input);
    for (let look = 0; look < CATCH_UP.looks && Buffer.compare((await app.picture()).rgb, last.rgb) !== 0; look++)
      await sleep(CATCH_UP.apartMs);
    return app;
  }
}

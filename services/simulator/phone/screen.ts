import type { Point } from '../../../contracts/geometry.ts';
import type { Faults } from '../../../contracts/simulation.ts';
import { canvasMmPerPx } from './body.ts';
import type { Bitmap } from './desktop.ts';
import { keyAt } from './keypad.ts';
import type { PuzzleApp } from './puzzle-app.ts';
import type { Input, TouchRules } from './touch-rules.ts';

export interface Shown {
  canvas: Bitmap;
  keys?: string[];
  mode?: Faults['screen'];
  hasDialog?: boolean;
}

/** Android, in front of the desktop app. Points are millimetres from the middle of the screen. */
export class Screen {
  private latest: Input[] = [];
  private isJudged = true;
  private isComplete = false;

  constructor(
    private readonly app: PuzzleApp,
    private readonly rules: TouchRules,
    private readonly faults: Pick<Faults, 'screen' | 'completionDialog'>,
  ) {}

  touch(onScreen: Point, isLong: boolean): void {
    const { app, rules, faults } = this;
    if (this.hasDialog || faults.screen === 'asleep' || faults.screen === 'other-app') return;
    const [x, y] = faults.screen === 'turned' ? [onScreen[1], -onScreen[0]] : onScreen;
    const { width, height } = app.canvas;
    const mmPerPx = canvasMmPerPx(app.canvas, faults.screen === 'turned');
    const at: Point = [x / mmPerPx + width / 2, y / mmPerPx + height / 2];
    const isOnCanvas = at[0] >= 0 && at[1] >= 0 && at[0] < width && at[1] < height;
    const key = keyAt(rules.keys, onScreen);
    const inputs = key ? rules.press(key) : isOnCanvas ? rules.touch(at, isLong) : [];
    if (inputs.length === 0) return;
    for (const input of inputs) app.send(input);
    [this.latest, this.isJudged] = [inputs, false];
  }

  /** Asking the app takes two seconds, so the dialog waits for the next picture. */
  async shown(): Promise<Shown> {
    if (this.faults.completionDialog && !this.isJudged) {
      this.isJudged = true;
      this.isComplete = await this.isSolved();
    }
    const { hasDialog, rules, faults } = this;
    return { canvas: await this.app.picture(), keys: rules.keys, mode: faults.screen, hasDialog };
  }

  /** One touch may have been two of the desktop app's moves, of which the first solved the puzzle. */
  isSolved(): Promise<boolean> {
    return this.app.isSolved(this.latest.length === 2 && this.latest.every((input) => 'button' in input) ? 2 : 1);
  }

  close(): Promise<void> {
    return this.app.close();
  }

  private get hasDialog(): boolean {
    return this.isComplete && this.faults.completionDialog === true;
  }
}

import type { Point } from '../../../../contracts/messages/geometry.ts';
import { canvasMmPerPx } from './body.ts';
import type { Bitmap } from '../desktop.ts';
import type { App } from '../dozing.ts';
import type { PhoneFaults } from '../fields.ts';
import { keyAt } from './keypad.ts';
import { type Input, LEFT_BUTTON, type TouchRules } from '../touch-rules.ts';

export interface Shown {
  canvas: Bitmap;
  keys?: string[];
  mode?: PhoneFaults['screen'];
  hasDialog?: boolean;
  /** The measuring page lies over the app. */
  page?: { disc?: { at: Point; radiusMm: number } };
}

/** Android, in front of the desktop app. Points are millimetres from the middle of the screen. */
export class Screen {
  private latest: Input[] = [];
  private isJudged = true;
  private isComplete = false;

  constructor(
    private readonly app: App,
    private readonly rules: TouchRules,
    private readonly faults: Pick<PhoneFaults, 'screen' | 'completionDialog'>,
  ) {}

  get takesDrags(): boolean {
    return this.rules.takesDrags === true;
  }

  /** Whether touches reach the app. */
  get showsPuzzle(): boolean {
    return !this.hasDialog && [undefined, 'puzzle', 'turned'].includes(this.faults.screen);
  }

  touch(onScreen: Point, isLong: boolean): void {
    if (!this.showsPuzzle) return;
    const { rules } = this;
    const [key, at] = [keyAt(rules.keys, onScreen), this.onCanvas(onScreen)];
    this.send(key ? rules.press(key) : at ? rules.touch(at, isLong) : []);
  }

  drag(from: Point, until: Point): void {
    const [at, to] = [this.onCanvas(from), this.onCanvas(until)];
    if (this.showsPuzzle && at && to) this.send([{ button: LEFT_BUTTON, at, to }]);
  }

  /** Asking the app whether it is solved takes a second of undoing and redoing, so it waits until `isLeftAlone`. */
  async shown(isLeftAlone = true): Promise<Shown> {
    if (isLeftAlone) await this.app.untilAtRest();
    if (this.faults.completionDialog && !this.isJudged && isLeftAlone) {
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

  private onCanvas(onScreen: Point): Point | undefined {
    const isTurned = this.faults.screen === 'turned';
    const [x, y] = isTurned ? [onScreen[1], -onScreen[0]] : onScreen;
    const { canvas } = this.app;
    const mmPerPx = canvasMmPerPx(canvas, isTurned);
    const at: Point = [x / mmPerPx + canvas.width / 2, y / mmPerPx + canvas.height / 2];
    return at[0] >= 0 && at[1] >= 0 && at[0] < canvas.width && at[1] < canvas.height ? at : undefined;
  }

  private send(inputs: Input[]): void {
    for (const input of inputs) this.app.send(input);
    if (inputs.length > 0) [this.latest, this.isJudged] = [inputs, false];
  }

  private get hasDialog(): boolean {
    return this.isComplete && this.faults.completionDialog === true;
  }
}

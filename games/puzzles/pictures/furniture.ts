// What surrounds a puzzle on a screen or a page: bars, buttons, a keypad and words.
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Point } from '../../../contracts/messages/geometry.ts';
import { type Box, SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import type { Dice } from '../../../lib/specimens/dice.ts';
import { type Face, fontOf } from '../../../lib/specimens/fonts.ts';
import { boxAt, boxRoundKey, centred } from '../rules/signs.ts';

const WORDS =
  'Game Type Help New Undo Redo Restart Solve Puzzles Settings Easy Tricky Moves: 12 COMPLETED! 9:41 100% 7x7 No. 38 Enter Link to this puzzle by ID Fill in the grid so that each row column'.split(
    ' ',
  );

/** Paints in one colour and face, and notes the keys that it has painted. */
export class Furnisher {
  readonly keys: { box: Box; text: string }[] = [];

  constructor(
    private readonly pen: SKRSContext2D,
    private readonly dice: Dice,
    private readonly face: Face,
  ) {}

  fill({ left, top, right, bottom }: Box, colour: string): void {
    this.pen.fillStyle = colour;
    this.pen.fillRect(left, top, right - left, bottom - top);
  }

  /** One line of them, which may end short. */
  words({ left, top, right, bottom }: Box, colour: string): void {
    const { pen, dice } = this;
    const sizePx = (bottom - top) * dice.between(0.45, 0.7);
    const count = Math.max(1, (dice.between(0.3, 1) * (right - left)) / (3.5 * sizePx));
    Object.assign(pen, { font: fontOf(this.face, sizePx), fillStyle: colour, textAlign: 'left' });
    const line = Array.from({ length: count }, () => dice.pick(WORDS)).join(dice.pick([' ', ' ', '    ']));
    pen.fillText(line, left + sizePx / 2, (top + bottom) / 2 + 0.36 * sizePx, right - left - sizePx);
  }

  /** Keys in rows, with icons after them. */
  keypad(area: Box, symbols: string[], columns: number, rows: number, colour: string): void {
    const { pen, dice } = this;
    const [across, down] = [(area.right - area.left) / columns, (area.bottom - area.top) / rows];
    const [sizePx, isBoxed] = [Math.min(across, down) * dice.between(0.4, 0.72), dice.chance(0.2)];
    Object.assign(pen, { font: fontOf(this.face, sizePx), fillStyle: colour, strokeStyle: colour, textAlign: 'left' });
    for (let at = 0; at < columns * rows; at++) {
      const middle: Point = [
        area.left + ((at % columns) + 0.5) * across,
        area.top + (Math.floor(at / columns) + 0.5) * down,
      ];
      pen.lineWidth = 1;
      if (isBoxed) pen.strokeRect(middle[0] - 0.46 * across, middle[1] - 0.46 * down, 0.92 * across, 0.92 * down);
      if (at < symbols.length) this.key(symbols[at]!, middle, sizePx);
      else if (dice.chance(0.8)) this.icon(middle, 0.4 * sizePx, symbols.length > 0);
    }
  }

  private key(text: string, [x, y]: Point, sizePx: number): void {
    const ink = this.pen.measureText(text);
    const start: Point = [x - ink.width / 2, y + 0.36 * sizePx];
    this.pen.fillText(text, ...start);
    // A camera makes strokes spread.
    const spread = this.dice.between(0, 0.06) * sizePx;
    const [top, bottom] = [-ink.actualBoundingBoxAscent - spread, ink.actualBoundingBoxDescent + spread];
    this.keys.push({ box: boxRoundKey(boxAt(start, { left: 0, top, right: ink.width, bottom })), text });
  }

  private icon([x, y]: Point, radius: number, isAmongKeys: boolean): void {
    const { pen, dice } = this;
    const [corners, turn] = [dice.whole(2, 5), dice.pick([0, 0.25, 0.5, 1]) * Math.PI];
    pen.lineWidth = Math.max(1, radius / 4);
    pen.beginPath();
    if (corners === 2) pen.arc(x, y + radius / 2, radius, Math.PI, 1.9 * Math.PI);
    for (let corner = 0; corners > 2 && corner <= corners; corner++) {
      const angle = turn + (2 * Math.PI * corner) / corners;
      pen.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
    }
    if (corners > 2 && dice.chance(0.5)) pen.fill();
    else pen.stroke();
    if (isAmongKeys) this.keys.push({ box: boxRoundKey(boxAt([x, y], centred(2 * radius))), text: SOMETHING_ELSE });
  }
}

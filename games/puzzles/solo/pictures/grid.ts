import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Point } from '../../../../contracts/messages/geometry.ts';
import { range } from '../../../../lib/geometry/statistics.ts';
import type { Dice } from '../../../../lib/specimens/dice.ts';
import { type Face, fontOf } from '../../../../lib/specimens/fonts.ts';
import type { Deal } from './deal.ts';
import { type Hand, handwrite } from './handwriting.ts';

/** Lengths are in cells, here and below. */
export interface Rule {
  ink: string;
  width: number;
  dashes?: number[];
}

export interface Type {
  face: Face;
  ink: string;
  /** Of a digit. */
  height: number;
  stretch?: number;
  offset?: Point;
}

export interface Look {
  fillAt: (x: number, y: number) => string | undefined;
  /** Under a cell's digit. */
  discAt?: (x: number, y: number) => string | undefined;
  thin?: Rule;
  thick?: Rule;
  frame?: Rule;
  rounding: number;
  /** Thin lines stop this far short of each crossing. */
  shortBy?: number;
  tiles?: { gap: number; blockGap: number; rounding: number };
  clue: Type;
  entry: Type | Hand;
  note: Type | Hand;
  /** Each note in a place of its own, as on a keypad, or all in rows. */
  notesAre: 'spread' | 'centred' | 'on top';
}

/** In pixels. */
export interface Site {
  left: number;
  top: number;
  cell: number;
}

export function paintGrid(pen: SKRSContext2D, dice: Dice, deal: Deal, look: Look, site: Site): void {
  const { side, block } = deal;
  const { cell } = site;
  const { gap = 0, blockGap = 0, rounding = 0 } = look.tiles ?? {};
  const middle = (at: number, each: number) => at + 0.5 + blockGap * (0.5 - ((at % each) + 0.5) / each);
  const [width, height] = [block.width, block.height].map((each) => (1 - gap - blockGap / each) * cell) as Point;
  const cells = deal.cells.map((holds, at) => {
    const [x, y] = [at % side, Math.floor(at / side)];
    return { ...holds, x, y, centre: [middle(x, block.width) * cell, middle(y, block.height) * cell] as Point };
  });
  pen.save();
  pen.translate(site.left, site.top);
  const fill = (ink: string | undefined, [x, y]: Point, scale: number, radius: number) => {
    if (!ink) return;
    pen.fillStyle = ink;
    pen.beginPath();
    pen.roundRect(x - (width * scale) / 2, y - (height * scale) / 2, width * scale, height * scale, radius * cell);
    pen.fill();
  };
  for (const { x, y, centre } of cells) fill(look.fillAt(x, y), centre, look.tiles ? 1 : 1 + 0.7 / cell, rounding);
  for (const { x, y, centre } of cells) fill(look.discAt?.(x, y), centre, 0.86, 0.43);
  paintRules(pen, deal, look, cell);
  const [clue, entry, note] = [look.clue, look.entry, look.note].map((tool) => writerOf(pen, dice, tool, cell));
  for (const at of cells) if (at.clue) clue!(deal.spell(at.clue), at.centre);
  for (const at of cells) if (at.entry) entry!(deal.spell(at.entry), at.centre);
  for (const { notes = [], centre } of cells) {
    for (const [text, [x, y]] of laidOut(notes, deal, look))
      note!(text, [centre[0] + x * width, centre[1] + y * height]);
  }
  pen.restore();
}

function paintRules(pen: SKRSContext2D, { side, block }: Deal, look: Look, cell: number): void {
  const stroke = (rule: Rule | undefined, trace: () => void) => {
    if (!rule) return;
    Object.assign(pen, { strokeStyle: rule.ink, lineWidth: Math.max(0.8, rule.width * cell), lineCap: 'butt' });
    pen.setLineDash(rule.dashes?.map((length) => length * cell) ?? []);
    trace();
    pen.setLineDash([]);
  };
  const lines = (isThick: boolean, shortBy = 0) => {
    const spans = shortBy ? range(side).map((at) => [at + shortBy, at + 1 - shortBy]) : [[0, side]];
    for (const at of range(side - 1, 1)) {
      pen.beginPath();
      for (const [from, to] of spans as Point[]) {
        if ((at % block.width === 0) === isThick) line([at, from], [at, to]);
        if ((at % block.height === 0) === isThick) line([from, at], [to, at]);
      }
      pen.stroke();
    }
  };
  const line = (from: Point, to: Point) => {
    pen.moveTo(from[0] * cell, from[1] * cell);
    pen.lineTo(to[0] * cell, to[1] * cell);
  };
  stroke(look.thin, () => lines(false, look.shortBy));
  stroke(look.thick, () => lines(true));
  stroke(look.frame, () => {
    pen.beginPath();
    pen.roundRect(0, 0, side * cell, side * cell, look.rounding * cell);
    pen.stroke();
  });
}

function laidOut(notes: number[], { side, spell }: Deal, { notesAre }: Look): [string, Point][] {
  const across = Math.ceil(Math.sqrt(side));
  if (notesAre === 'spread') {
    const offset = (at: number) => (0.88 * (at + 0.5)) / across - 0.44;
    return notes.map((note) => [spell(note), [offset((note - 1) % across), offset(Math.floor((note - 1) / across))]]);
  }
  const rows = range(Math.ceil(notes.length / 3)).map((row) => notes.slice(3 * row, 3 * row + 3));
  const first = notesAre === 'on top' ? -0.29 : -0.145 * (rows.length - 1);
  return rows.map((row, at) => [
    row.map((note) => note % 10).join(''),
    [notesAre === 'on top' ? 0.11 * (row.length - 3) : 0, first + 0.29 * at],
  ]);
}

function writerOf(pen: SKRSContext2D, dice: Dice, tool: Type | Hand, cell: number): (text: string, at: Point) => void {
  if ('nib' in tool) {
    return (text, [x, y]) => {
      const height = tool.height * cell * dice.between(0.88, 1.12);
      const at: Point = [x + dice.around(0.08 * cell), y + dice.around(0.06 * cell)];
      handwrite(pen, dice, { ...tool, height, nib: Math.max(0.8, tool.nib * cell) }, text, at);
    };
  }
  const { face, ink, height, stretch = 1, offset: [right, down] = [0, 0] } = tool;
  pen.font = fontOf(face, 100);
  const font = fontOf(face, (100 * height * cell) / pen.measureText('8').actualBoundingBoxAscent);
  let isTakenUp = false;
  return (text, [x, y]) => {
    if (!isTakenUp) Object.assign(pen, { font, fillStyle: ink, textAlign: 'center', textBaseline: 'alphabetic' });
    isTakenUp = true;
    pen.save();
    pen.transform(stretch, 0, 0, 1, x + right * cell, y + (down + height / 2) * cell);
    pen.fillText(text, 0, 0, (0.8 * cell) / stretch);
    pen.restore();
  };
}

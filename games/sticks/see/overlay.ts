import sharp, { type Sharp } from 'sharp';
import type { Point } from '../../../contracts/messages/geometry.ts';
import { decodePicture } from '../../../lib/imaging/picture.ts';
import { lengthOf, meetingOf, pointOn } from '../rules/segments.ts';
import { type Lift, type PilePlan, type PileScene, SURE } from '../schemas/scene.ts';
import { warningsOf } from '../show/words.ts';

const [CALM, WARNING, DOUBT, PAPER, INK] = ['#19c37d', '#ff5252', '#ffb300', '#16181d', '#f2f2f2'];
/** The panel is drawn in these units, and scaled to the picture's height. */
const PANEL = { width: 740, height: 1000, column: 250, top: 110 };
const MIN_HEIGHT_PX = 900;

const pairOf = ([x, y]: Point) => `${x.toFixed(1)},${y.toFixed(1)}`;

const text = ([x, y]: Point, size: number, words: string | number, fill = INK, anchor = 'start') =>
  `<text x="${x}" y="${y + 0.35 * size}" font-size="${size}" fill="${fill}" text-anchor="${anchor}">${words}</text>`;

const badge = (at: Point, radius: number, id: number, ring: string) =>
  `<circle cx="${at[0]}" cy="${at[1]}" r="${radius}" fill="${PAPER}" stroke="${ring}" stroke-width="${radius / 4}"/>` +
  text(at, 1.1 * radius, id, INK, 'middle');

/** The picture, no longer than `maxSidePx`, with its sticks numbered, and beside it the graph in the order of lifting. */
export async function pileOverlay(bytes: Buffer, scene: PileScene, plan: PilePlan, maxSidePx: number): Promise<Sharp> {
  const { scale, width, height, rgb } = await decodePicture(bytes, maxSidePx);
  const fullHeight = Math.max(height, MIN_HEIGHT_PX);
  const panelScale = fullHeight / PANEL.height;
  const panelWidth = Math.round(PANEL.width * panelScale);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width + panelWidth}" height="${fullHeight}" font-family="sans-serif">
    <g transform="scale(${scale})">${marks(scene, plan)}</g>
    <g transform="translate(${width}) scale(${panelScale})">${graph(scene, plan)}</g>
  </svg>`;
  return sharp(rgb, { raw: { width, height, channels: 3 } })
    .extend({ right: panelWidth, bottom: fullHeight - height, background: PAPER })
    .composite([{ input: Buffer.from(svg) }]);
}

const isRisky = (plan: PilePlan, { stick, moves }: Lift) => moves.length > 0 || plan.loadImparting.includes(stick);

/** A number at an end of each stick, a square at its grip, and at each crossing a dash along the upper stick. */
function marks({ sticks, crossings, picture }: PileScene, plan: PilePlan): string {
  const stickOf = (id: number) => sticks.find((stick) => stick.id === id)!;
  const unit = Math.max(picture.widthPx, picture.heightPx, 800) / 130;
  const dashes = crossings.map(({ top, bottom, confidence }) => {
    const upper = stickOf(top);
    const { onFirst } = meetingOf(upper, stickOf(bottom));
    const ends = [-1, 1].map((way) => pairOf(pointOn(upper, onFirst + (way * upper.widthPx) / lengthOf(upper))));
    const line = (stroke: string, share: number) =>
      `<polyline points="${ends.join(' ')}" stroke="${stroke}" stroke-width="${share * upper.widthPx}" stroke-linecap="round"/>`;
    return confidence < SURE ? line(PAPER, 0.8) + line(DOUBT, 0.5) : line(PAPER, 0.4) + line(INK, 0.18);
  });

  const taken: Point[] = [];
  const labels = plan.lifts.map((lift) => {
    const stick = stickOf(lift.stick);
    const roomAt = ([x, y]: Point) =>
      x < unit || y < unit || x > picture.widthPx - unit || y > picture.heightPx - unit
        ? -1
        : Math.min(2 * unit, ...taken.map(([u, v]) => Math.hypot(x - u, y - v)));
    const fromMiddle = ([x, y]: Point) =>
      sticks.reduce((sum, { a, b }) => sum + Math.hypot(x - (a[0] + b[0]) / 2, y - (a[1] + b[1]) / 2), 0);
    const outerEnd = fromMiddle(stick.a) > fromMiddle(stick.b) ? 0 : 1;
    const places = [1, 3, -1, -3].map((units) =>
      pointOn(stick, outerEnd + ((2 * outerEnd - 1) * units * unit) / lengthOf(stick)),
    );
    const at = places.reduce((best, place) => (roomAt(place) > roomAt(best) ? place : best));
    taken.push(at);
    const colour = isRisky(plan, lift) ? WARNING : CALM;
    const [x, y, side] = [lift.grip[0] - stick.widthPx, lift.grip[1] - stick.widthPx, 2 * stick.widthPx];
    const grip = `<rect x="${x}" y="${y}" width="${side}" height="${side}" fill="none" stroke="${colour}" stroke-width="${side / 8}"/>`;
    return grip + badge(at, unit, stick.id, colour);
  });
  return [...dashes, ...labels].join('');
}

/** One row for each lift. An arc joins a stick to one that it lies on, and is red where the order goes against it. */
function graph({ sticks, crossings }: PileScene, plan: PilePlan): string {
  const pitch = Math.min(70, (PANEL.height - PANEL.top) / plan.order.length);
  const radius = Math.min(18, 0.42 * pitch);
  const rowOf = (id: number) => PANEL.top + pitch * plan.order.indexOf(id);
  const arcs = crossings.map(({ top, bottom, confidence }) => {
    const [from, to] = [rowOf(top), rowOf(bottom)];
    const x = PANEL.column - radius;
    const bulge = x - 25 - (280 * Math.abs(to - from)) / (pitch * plan.order.length);
    const own = sticks.find(({ id }) => id === top)!.colour;
    const style =
      to < from
        ? `stroke="${WARNING}" stroke-width="3"`
        : confidence < SURE
          ? `stroke="${DOUBT}" stroke-width="2" stroke-dasharray="6 4"`
          : `stroke="${own}" stroke-width="1.5"`;
    return `<path d="M${x},${from} C${bulge},${from} ${bulge},${to} ${x},${to}" fill="none" ${style}/>`;
  });
  const rows = plan.lifts.map((lift) => {
    const y = rowOf(lift.stick);
    const size = Math.min(16, 0.7 * pitch);
    return (
      badge([PANEL.column, y], radius, lift.stick, sticks.find(({ id }) => id === lift.stick)!.colour) +
      text([PANEL.column + 30, y], size, lift.difficulty.toFixed(2)) +
      text([PANEL.column + 80, y], size, warningsOf(plan, lift).join('; '), WARNING)
    );
  });
  return [
    `<rect width="${PANEL.width}" height="${PANEL.height}" fill="${PAPER}"/>`,
    text([24, 32], 24, 'Lift from the top down'),
    text([24, 68], 15, 'lies on', '#9aa0aa'),
    text([PANEL.column + 30, 68], 15, 'difficulty', '#9aa0aa'),
    ...arcs,
    ...rows,
  ].join('');
}

import { createCanvas } from '@napi-rs/canvas';
import { distance, type Point } from '../../../contracts/messages/geometry.ts';
import { mixed } from '../../../lib/specimens/colours.ts';
import type { Dice } from '../../../lib/specimens/dice.ts';
import type { Pictures, Specimen, Styles } from '../../../lib/specimens/specimen.ts';
import { meetingOf } from '../rules/segments.ts';
import { layOut, LAYOUTS } from './layout.ts';
import { KINDS, type Lamp, paintRod, type Rod } from './rods.ts';
import { paintClutter, paintTable, TABLES } from './table.ts';

const TABLES_OF: Record<Styles, (keyof typeof TABLES)[]> = {
  trained: ['dark', 'light', 'light', 'grey', 'wood', 'wood', 'cloth'],
  unseen: ['light', 'grey', 'baize', 'cork'],
};

/** With the rods as they were painted, the lowest first. */
export function drawSticks(dice: Dice, styles: Styles): { specimen: Specimen; rods: Rod[] } {
  const name = dice.pick(['plastic', 'plastic', 'toothpicks', 'skewers', 'mikado', 'pencils', 'pencils'] as const);
  const [kind, table, layout] = [KINDS[name], dice.pick(TABLES_OF[styles]), dice.pick(LAYOUTS)];
  const size: Point = [880, dice.pick([500, 660, 660, 880])];
  const canvas = createCanvas(...size);
  const pen = canvas.getContext('2d');
  const longest = size[1] * (layout === 'fan' ? dice.between(0.25, 0.45) : dice.between(0.25, 0.85));
  const widthPx = Math.max(2.5, longest / dice.between(...kind.slenderness));
  const anyLength = () => longest * (name === 'pencils' ? dice.between(0.7, 1) : 1);
  const sticks = layOut(dice, layout, Math.floor(dice.scale(1, kind.most + 1)), size, anyLength, widthPx);

  const [bearing, slant] = [dice.around(Math.PI), dice.between(0.1, 1.3)];
  const lamp: Lamp = {
    cast: [slant * Math.cos(bearing), slant * Math.sin(bearing)],
    shadow: dice.between(0.05, 0.55),
    softness: dice.between(0.1, 0.6),
    gloss: dice.scale(0.04, 0.5),
  };
  const ground = TABLES[table](dice);
  paintTable(pen, dice, table, ground);
  if (dice.chance(0.35)) paintClutter(pen, dice, sticks, widthPx, lamp);
  const [finishOf, fading] = [kind.set(dice), dice.chance(0.2) ? dice.between(0.3, 0.7) : 0];
  const rods: Rod[] = [];
  for (const stick of sticks) {
    const finish = finishOf(distance(stick.a, stick.b) / widthPx);
    const under = rods.filter((other) => meetingOf(stick, other).apart < widthPx).length;
    const heightPx = widthPx * (0.5 + 0.6 * Math.sqrt(under));
    rods.push({ ...stick, ...finish, colour: mixed(finish.colour, ground, fading), widthPx, heightPx });
    paintRod(pen, rods.at(-1)!, lamp);
  }
  const specimen: Specimen = {
    kind: 'sticks',
    style: `${name}, ${layout}, ${table}${fading ? ', faint' : ''}`,
    canvas,
    medium: dice.chance(0.5) ? 'file' : 'solid',
    rods: sticks.map(({ a, b }) => [a, b]),
    answer: { game: 'sticks' },
  };
  return { specimen, rods };
}

export default {
  weight: 1,
  layers: {},
  draw: (dice, styles) => drawSticks(dice, styles).specimen,
} satisfies Pictures;

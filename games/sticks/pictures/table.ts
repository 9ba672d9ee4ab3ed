// What sticks lie on, and what else lies there.
import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Point } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { css, shaded } from '../../../lib/specimens/colours.ts';
import { type Dice, grey, noise, type Rgb } from '../../../lib/specimens/dice.ts';
import { paintGrain } from '../../../lib/specimens/grain.ts';
import { meetingOf, type Segment } from '../rules/segments.ts';
import type { Lamp } from './rods.ts';

export const TABLES = {
  dark: (dice: Dice) => dice.tinted(grey(dice.between(0.06, 0.3)), 0.1),
  light: (dice: Dice) => dice.tinted(grey(dice.between(0.6, 0.95)), 0.04),
  grey: (dice: Dice) => dice.tinted(grey(dice.between(0.3, 0.6)), 0.08),
  wood: (dice: Dice) => shaded(dice.tinted([0.66, 0.46, 0.28], 0.08), dice.between(0.5, 1.3)),
  cloth: (dice: Dice) => dice.anyColour(),
  baize: (dice: Dice) => dice.tinted([0.1, 0.38, 0.22], 0.25),
  cork: (dice: Dice) => dice.tinted([0.6, 0.45, 0.32], 0.1),
};

export function paintTable(pen: SKRSContext2D, dice: Dice, table: keyof typeof TABLES, colour: Rgb): void {
  const { width, height } = pen.canvas;
  const [x, y] = [dice.between(0, width), dice.between(0, height)];
  const light = pen.createRadialGradient(x, y, 0, x, y, width * dice.between(0.5, 1.3));
  light.addColorStop(0, css(shaded(colour, dice.between(1, 1.2))));
  light.addColorStop(1, css(shaded(colour, dice.between(0.75, 1))));
  pen.fillStyle = light;
  pen.fillRect(0, 0, width, height);
  const grain = table === 'wood' || table === 'cloth' ? table : 'mottled';
  const opacity = dice.scale(0.02, grain !== 'mottled' || table === 'cork' ? 0.4 : 0.08);
  if (opacity > 0.03) paintGrain(pen, dice, grain, opacity, [0, 0, width, height]);
  if (table === 'wood' && dice.chance(0.65)) paintRings(pen, dice, colour);
  if (table !== 'wood' || dice.chance(0.7)) return;
  pen.fillStyle = css(shaded(colour, 0.4), dice.between(0.3, 0.9));
  const [plank, seam] = [height * dice.between(0.25, 0.7), dice.between(1, 3)];
  for (let top = dice.between(0, plank); top < height; top += plank) pen.fillRect(0, top, width, seam);
}

/** The bold, wavy grain of pine or oak, which runs any way and is as wide as a stick. */
function paintRings(pen: SKRSContext2D, dice: Dice, colour: Rgb): void {
  const { width, height } = pen.canvas;
  const reach = Math.hypot(width, height) / 2;
  const [pitch, sway, wave, depth] = [
    dice.scale(7, 30),
    dice.scale(3, 40),
    dice.scale(60, 250),
    dice.between(0.2, 0.6),
  ];
  const drift = dice.pick([0, 1 / 200]);
  pen.save();
  pen.translate(width / 2, height / 2);
  pen.rotate(dice.around(Math.PI));
  for (let y = -reach; y < reach; y += pitch * dice.between(0.3, 1.7)) {
    pen.beginPath();
    for (let x = -reach; x < reach + 30; x += 30) pen.lineTo(x, y + sway * noise(x / wave, y * drift));
    pen.strokeStyle = css(shaded(colour, dice.pick([0.4, 0.4, 1.3])), depth * dice.between(0.2, 1));
    pen.lineWidth = pitch * dice.between(0.15, 0.6);
    pen.stroke();
  }
  pen.restore();
}

/** Crumbs, coins, pebbles and stubby things such as batteries and rubbers, none of which touches a stick. */
export function paintClutter(pen: SKRSContext2D, dice: Dice, sticks: Segment[], widthPx: number, lamp: Lamp): void {
  const { width, height } = pen.canvas;
  for (let left = dice.whole(2, 10); left > 0; left--) {
    const [x, y] = [dice.between(0, width), dice.between(0, height)];
    const radius = width * (dice.chance(0.3) ? dice.scale(0.002, 0.008) : dice.scale(0.02, 0.09));
    const spot: Segment = { a: [x, y], b: [x + 1, y] };
    if (sticks.some((stick) => meetingOf(stick, spot).apart < 1.3 * radius + 2 * widthPx)) continue;
    const [form, turn, colour] = [dice.pick(['coin', 'pebble', 'block']), dice.around(Math.PI), dice.anyColour()];
    const breadth = radius * dice.between(0.25, 0.6);
    const trace = ([right, down]: Point) => {
      pen.setTransform(Math.cos(turn), Math.sin(turn), -Math.sin(turn), Math.cos(turn), x + right, y + down);
      pen.beginPath();
      if (form === 'block') return pen.roundRect(-radius, -breadth, 2 * radius, 2 * breadth, breadth / 4);
      for (const step of range(28)) {
        const [across, along] = [Math.cos((step * Math.PI) / 14), Math.sin((step * Math.PI) / 14)];
        const reach = radius * (form === 'coin' ? 0.6 : 0.9 + 0.3 * noise(x + across, y + along));
        pen.lineTo(reach * across, reach * along);
      }
    };
    pen.save();
    trace(lamp.cast.map((share) => (share * radius) / 6) as Point);
    pen.fillStyle = css(grey(0), lamp.shadow);
    pen.fill();
    trace([0, 0]);
    pen.fillStyle = css(colour);
    pen.fill();
    pen.clip();
    pen.fillStyle = css(dice.anyColour());
    if (form === 'block') pen.fillRect(radius * dice.around(0.6), -radius, 2 * radius, 2 * radius);
    else paintGrain(pen, dice, 'mottled', dice.between(0.2, 0.9), [-2 * radius, -2 * radius, 4 * radius, 4 * radius]);
    pen.restore();
  }
}

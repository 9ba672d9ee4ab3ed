import { clamp, type Point, radians, rotate } from '../../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../../contracts/pictures/frame.ts';
import type { Random } from '../../../lib/geometry/random.ts';
import { Lens } from '../../../lib/simulation/camera/lens.ts';
import { type Colour, render, type Slab } from '../../../lib/simulation/camera/render.ts';
import { expose } from '../../../lib/simulation/camera/sensor.ts';
import { PHONE } from '../simulate/phone/body.ts';
import type { Bitmap } from '../simulate/desktop.ts';
import { phoneFace } from '../simulate/phone/face.ts';

/** The app on a phone among clutter, from a random angle, with a shadow across it, glare, blur and noise. */
export async function handheldPhoto(
  canvas: Bitmap,
  random: Random,
  size?: PictureSize,
  { quarterTurns = 0, moire = 0 } = {},
): Promise<Buffer> {
  const { between } = random;
  const shortSide = 2 * Math.round(between(360, 650));
  const lens = new Lens({
    widthPx: shortSide,
    heightPx: Math.round(shortSide * between(1.3, 1.8)),
    ...size,
    target: [between(-8, 8), between(-15, 15)],
    heightMm: between(160, 240),
    tiltDeg: between(0, 35),
    bearingDeg: between(0, 360),
    rollDeg: between(-25, 25) + 90 * quarterTurns,
    fieldDeg: 44,
    distortion: between(0, 0.04),
  });

  const phone: Slab = {
    centre: [0, 0],
    zMm: PHONE.thicknessMm,
    widthMm: PHONE.widthMm,
    // One screen in four is stretched, so that its cells are not square.
    heightMm: PHONE.heightMm * (random.next() < 0.25 ? between(0.75, 1.3) : 1),
    paint: await phoneFace(canvas, (1.3 * lens.focalPx) / lens.spec.heightMm),
  };
  const glare: Slab = {
    centre: [between(-40, 40), between(-50, 50)],
    zMm: PHONE.thicknessMm + 0.1,
    widthMm: between(20, 60),
    heightMm: between(20, 60),
    cornerMm: 10,
    softMm: between(15, 40),
    opacity: between(0, 0.3),
    paint: [255, 255, 250],
  };

  const shadow = { angle: radians(between(0, 360)), offset: between(-0.5, 0.5), edge: between(0.02, 0.4) };
  const [depth, gain, slope] = [between(0, 0.55), between(0.7, 1.1), between(-0.2, 0.2)];
  return expose(render(lens, [...clutter(random), phone, glare], colour(random)), lens.spec, {
    light(u, v) {
      const into = (rotate([u, v], shadow.angle)[0] - shadow.offset) / shadow.edge;
      // The beat of the screen's pixels with the camera's: curved bands, some tens of pixels apart.
      const bands = 1 + moire * Math.sin(70 * u + 90 * v + 60 * u * v);
      return bands * gain * (1 + slope * v) * (1 - depth * clamp(into + 0.5, 0, 1));
    },
    tint: [between(0.85, 1.1), 1, between(0.85, 1.1)],
    blurPx: between(0.5, 1.4),
    noise: between(1, 6),
    jpegQuality: Math.round(between(55, 92)),
    seed: Math.floor(between(0, 1e9)),
  });
}

const colour = ({ between }: Random): Colour => [between(10, 240), between(10, 220), between(10, 200)];

/** Papers and pens, and a keyboard, which is a grid too. */
function clutter(random: Random): Slab[] {
  const { between } = random;
  const things = Array.from({ length: 25 }, (_, index): Slab => ({
    centre: [between(-130, 130), between(-180, 180)],
    zMm: index / 10,
    widthMm: between(2, 90),
    heightMm: between(2, 90),
    angle: between(0, Math.PI),
    paint: colour(random),
  }));
  const [x, y]: Point = [between(-40, 40), (random.next() < 0.5 ? -1 : 1) * between(100, 130)];
  const keys = Array.from({ length: 32 }, (_, key): Slab => ({
    centre: [x + 11 * ((key % 8) - 3.5), y + 11 * (Math.floor(key / 8) - 1.5)],
    zMm: 4,
    widthMm: 10,
    heightMm: 10,
    paint: [140, 140, 140],
  }));
  return [...things, { centre: [x, y], zMm: 3, widthMm: 90, heightMm: 46, paint: [30, 30, 30] }, ...keys];
}

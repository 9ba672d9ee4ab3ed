import { radians } from '../../../../contracts/messages/geometry.ts';
import type { Random } from '../../../../lib/geometry/random.ts';
import { WINDOW } from '../../see/digits/features.ts';
import { JUNK } from '../../see/digits/network.ts';
import { blurred, emptyPlane, type Plane, valueAt } from '../../see/pixels/plane.ts';
import type { Font, Glyph } from './fonts.ts';

const DIGITS = '0123456789';
const LETTERS = 'abcdefg';
const SIGNS = '+-×÷';
/** Upside down, the other digits are digits still. */
const LOPSIDED = '123457';
/** The sheet on which a line is drawn, with the character in question at its middle. */
const SHEET_PX = 40;
const LINE_PX = 20;

/** What the classifier's window might show of one character, or of junk, after a camera has had its way with it. */
export function drawExample(font: Font, random: Random): { label: string; window: Float32Array } {
  const sheet = emptyPlane(SHEET_PX, SHEET_PX);
  const label = drawSubject(sheet, font, random);
  if (random.next() < 0.3) drawRule(sheet, random);
  return { label, window: lookAt(damaged(sheet, random), random) };
}

function drawSubject(sheet: Plane, font: Font, random: Random): string {
  const { next, between } = random;
  const any = (characters: string) => characters[Math.floor(next() * characters.length)]!;
  const scale = LINE_PX / font['0']!.height;
  const alone = (glyph: Glyph) => stamp(sheet, { ...glyph, top: 0 }, LINE_PX / glyph.height, 0);
  const pitch = font['0']!.width * scale + between(1.5, 4.5);
  const inLine = (character: string, x: number) => stamp(sheet, font[character]!, scale, x);
  const kind = next();

  if (kind < 0.52) {
    const digit = any(DIGITS);
    inLine(digit, 0);
    if (next() < 0.3) inLine(any(DIGITS), -pitch);
    if (next() < 0.4) inLine(any(DIGITS + SIGNS), pitch * between(1, 1.1));
    return digit;
  }
  if (kind < 0.64) {
    const letter = any(LETTERS);
    alone(font[letter]!);
    return letter;
  }
  if (kind < 0.78) {
    const sign = any(SIGNS);
    inLine(sign, 0);
    inLine(any(DIGITS), -pitch * between(1, 1.15));
    return sign;
  }
  if (kind < 0.85) {
    const shift = pitch * between(0.4, 0.6);
    inLine(any(DIGITS + SIGNS), -shift);
    if (next() < 0.75) inLine(any(DIGITS + SIGNS), pitch - shift);
  } else if (kind < 0.9) alone(turned(font[any(LOPSIDED)]!, 2));
  else if (kind < 0.96) alone(turned(font[any(DIGITS + LETTERS)]!, next() < 0.5 ? 1 : 3));
  else if (kind < 0.98) drawBlot(sheet, random);
  return JUNK;
}

/** Adds a glyph, with its middle `x` pixels right of the sheet's. */
function stamp(sheet: Plane, { width, height, data, top }: Glyph, scale: number, x: number): void {
  const [left, upper] = [(SHEET_PX - width * scale) / 2 + x, (SHEET_PX - LINE_PX) / 2 + top * scale];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      // Each of the glyph's pixels is shared among the four nearest of the coarser sheet.
      const ink = data[row * width + column]! * scale * scale;
      const u = left + (column + 0.5) * scale - 0.5;
      const v = upper + (row + 0.5) * scale - 0.5;
      if (ink === 0 || u < 0 || v < 0 || u >= SHEET_PX - 1 || v >= SHEET_PX - 1) continue;
      const at = (v | 0) * SHEET_PX + (u | 0);
      const across = u - (u | 0);
      const down = v - (v | 0);
      sheet.data[at]! += ink * (1 - across) * (1 - down);
      sheet.data[at + 1]! += ink * across * (1 - down);
      sheet.data[at + SHEET_PX]! += ink * (1 - across) * down;
      sheet.data[at + SHEET_PX + 1]! += ink * across * down;
    }
  }
}

function turned(glyph: Glyph, quarters: number): Glyph {
  if (quarters === 0) return glyph;
  const { width, height } = glyph;
  const data = glyph.data.map((_, at) => glyph.data[(height - 1 - (at % height)) * width + Math.floor(at / height)]!);
  return turned({ width: height, height: width, data, top: 0 }, quarters - 1);
}

/** A disc or a square, as the games draw them. */
function drawBlot({ data }: Plane, { next, between }: Random): void {
  const [power, stretch] = [next() < 0.5 ? 2 : 8, between(0.8, 1.3)];
  data.forEach((_, at) => {
    const [x, y] = [(at % SHEET_PX) - SHEET_PX / 2, Math.floor(at / SHEET_PX) - SHEET_PX / 2];
    data[at] = Number((x * stretch) ** power + y ** power < (LINE_PX / 2) ** power);
  });
}

/** One of the grid's lines, just clear of the text. */
function drawRule({ data }: Plane, { next, between }: Random): void {
  const [isLevel, side] = [next() < 0.6, next() < 0.7 ? -1 : 1];
  const [near, breadth, ink] = [between(13, 18), between(1.5, 7), between(0.3, 1.6)];
  for (let at = 0; at < data.length; at++) {
    const away = side * ((isLevel ? Math.floor(at / SHEET_PX) : at % SHEET_PX) - SHEET_PX / 2 + 0.5);
    if (away > near && away < near + breadth) data[at] = Math.max(data[at]!, ink);
  }
}

/** Blur, grain, a tone curve that thins or fattens strokes, uneven light, moire and a camera's sharpening. */
function damaged(sheet: Plane, { next, between }: Random): Plane {
  const blurPx = 0.4 + 2.2 * next() ** 1.4;
  const grain = 0.45 * blurPx * next() ** 3;
  for (let at = 0; at < sheet.data.length; at++) sheet.data[at]! += grain * (next() - 0.5);
  const { data } = blurred(sheet, blurPx);
  const [bend, noise, sharpening] = [between(-0.7, 0.7), 0.1 * next() ** 2, next() < 0.3 ? between(0, 0.7) : 0];
  const [slopeX, slopeY] = [between(-0.003, 0.003), between(-0.003, 0.003)];
  const [moire, waveX, waveY] = [next() < 0.15 ? between(0, 0.06) : 0, between(-1.2, 1.2), between(-1.2, 1.2)];
  const seen = emptyPlane(SHEET_PX, SHEET_PX);
  for (let at = 3 * SHEET_PX; at < data.length - 3 * SHEET_PX; at++) {
    const x = at % SHEET_PX;
    const y = (at / SHEET_PX) | 0;
    const around = (data[at - 3]! + data[at + 3]! + data[at - 3 * SHEET_PX]! + data[at + 3 * SHEET_PX]!) / 4;
    const ink = data[at]! * (1 + bend * (1 - data[at]!)) + sharpening * (data[at]! - around);
    const light = slopeX * x + slopeY * y + (moire && moire * Math.sin(waveX * x + waveY * y));
    seen.data[at] = ink + light + noise * (next() - 0.5);
  }
  return seen;
}

/** The reader finds a character's place and size only roughly, and a grid's cells are not always square. */
function lookAt({ data }: Plane, { between }: Random): Float32Array {
  const bell = (limit: number) => (between(-limit, limit) + between(-limit, limit)) / 2;
  const step = (LINE_PX / WINDOW.lineHeight) * (1.03 + bell(0.18));
  const [stretch, slant, tilt] = [Math.exp(bell(0.3)), bell(0.16), radians(bell(7))];
  const [centreX, centreY] = [SHEET_PX / 2 + bell(3), SHEET_PX / 2 + bell(2.6)];
  const window = new Float32Array(WINDOW.columns * WINDOW.rows);
  for (let at = 0; at < window.length; at++) {
    const x = ((at % WINDOW.columns) + 0.5 - WINDOW.columns / 2) * step * stretch;
    const y = (Math.floor(at / WINDOW.columns) + 0.5 - WINDOW.rows / 2) * step;
    window[at] = valueAt(data, SHEET_PX, SHEET_PX, centreX + x + (slant - tilt) * y, centreY + y + tilt * x);
  }
  return window;
}

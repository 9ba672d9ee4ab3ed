import { execFileSync } from 'node:child_process';
import sharp from 'sharp';
import { CHARACTERS, JUNK } from '../../see/digits/network.ts';
import { emptyPlane, type Plane } from '../../see/pixels/plane.ts';

const FONT_PACKAGES = [
  ...['fonts-dejavu', 'fonts-roboto-unhinted', 'fonts-liberation', 'fonts-urw-base35', 'fonts-open-sans', 'fonts-lato'],
  ...['fonts-freefont-ttf', 'fonts-crosextra-carlito', 'fonts-crosextra-caladea', 'fonts-cantarell', 'fonts-inter'],
];

/** The weights to draw. The app's own fonts (Android's, iOS's look-alike, the desktop's) are listed more often. */
const FAMILIES: Record<string, number[]> = {
  Roboto: [300, 300, 400, 400, 400, 500, 700],
  'Roboto Condensed': [400, 700],
  'DejaVu Sans': [400, 700, 700, 700],
  'DejaVu Sans Mono': [400],
  'DejaVu Serif': [400, 700],
  'Nimbus Sans': [400, 400, 700],
  'Nimbus Sans Narrow': [400, 700],
  'Nimbus Roman': [400, 700],
  'Liberation Sans': [400, 700],
  'Open Sans': [300, 400, 600, 700],
  Lato: [300, 400, 700],
  Inter: [300, 400, 600],
  Cantarell: [400, 700],
  Carlito: [400, 700],
  Caladea: [400, 700],
  FreeSans: [400, 700],
  'URW Gothic': [400, 600],
  C059: [400, 700],
};
/** Never trained on, so that the score tells how an unknown font fares. */
const HELD_OUT: Record<string, number[]> = { 'Liberation Serif': [400, 700], 'Liberation Mono': [400, 700] };

/** A character's ink, from 0 to 1, cropped; `top` is how far that lies below the top of the font's digits. */
export interface Glyph extends Plane {
  top: number;
}
export type Font = Record<string, Glyph>;

const EM_PX = 56;
const SLOT_PX = 96;

export async function loadFonts(): Promise<{ training: Font[]; heldOut: Font[] }> {
  const installed = execFileSync('fc-list', [':', 'family'], { encoding: 'utf8' }).split(/[\n,]/);
  const missing = Object.keys({ ...FAMILIES, ...HELD_OUT }).filter((family) => !installed.includes(family));
  if (missing.length > 0) throw new Error(`No font ${missing.join(', ')}; install ${FONT_PACKAGES.join(' ')}.`);
  const draw = (families: typeof FAMILIES) =>
    Promise.all(Object.entries(families).flatMap(([name, weights]) => weights.map((weight) => drawFont(name, weight))));
  return { training: await draw(FAMILIES), heldOut: await draw(HELD_OUT) };
}

export async function drawFont(family: string, weight: number): Promise<Font> {
  const characters = CHARACTERS.filter((character) => character !== JUNK);
  const texts = characters.map(
    (text, slot) => `<text x="16" y="${slot * SLOT_PX + 66}">${text.replace('-', '−')}</text>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${SLOT_PX}" height="${SLOT_PX * characters.length}"
    font-family="'${family}'" font-weight="${weight}" font-size="${EM_PX}">${texts.join('')}</svg>`;
  const alpha = await sharp(Buffer.from(svg)).extractChannel('alpha').raw().toBuffer();
  const glyphs = characters.map((_, slot) => cropped(alpha.subarray(slot * SLOT_PX ** 2, (slot + 1) * SLOT_PX ** 2)));
  return Object.fromEntries(
    glyphs.map((glyph, slot) => [characters[slot]!, { ...glyph, top: glyph.top - glyphs[0]!.top }]),
  );
}

function cropped(alpha: Buffer): Glyph {
  const inked = [...alpha.keys()].filter((at) => alpha[at]! > 40);
  const [xs, ys] = [inked.map((at) => at % SLOT_PX), inked.map((at) => Math.floor(at / SLOT_PX))];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const plane = emptyPlane(Math.max(...xs) - left + 1, Math.max(...ys) - top + 1);
  const data = plane.data.map(
    (_, at) => alpha[(top + Math.floor(at / plane.width)) * SLOT_PX + left + (at % plane.width)]! / 255,
  );
  return { ...plane, data, top };
}

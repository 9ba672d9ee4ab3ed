// The real app, dressed as its other ports. A screenshot is taken once, and kept on disk under a hash of what it shows.
import { createHash } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import type { Rgb } from '../../../lib/specimens/dice.ts';
import type { Face } from '../../../lib/specimens/fonts.ts';
import type { Puzzle } from '../schemas/scene.ts';
import { type Bitmap, Desktop } from '../simulate/desktop.ts';
import { hexOf } from './look.ts';
import type { Port } from './themes.ts';

export const FOLDER = join(homedir(), '.cache', 'tablehand', 'puzzle-screenshots');
const FONTCONFIG_WEIGHTS = [0, 40, 50, 80, 100, 180, 200, 205, 210];

export interface Screenshot {
  canvas: Bitmap;
  name: string;
  port: Port;
  /** Where it has a square one. */
  lattice?: GridSize & { origin: Point; tile: number };
  /** Unless it is a near miss. */
  puzzle?: Puzzle & { kind: string; isOnNodes: boolean };
}

export interface Dress {
  tile: number;
  face: Face;
  colours: Rgb[];
}

let desktop: Promise<Desktop> | undefined;

export async function closeDesktop(): Promise<void> {
  await (await desktop)?.close();
  desktop = undefined;
}

/** `title` is the app's own name for the game. */
export async function dressed(title: string, { tile, face, colours }: Dress): Promise<NodeJS.ProcessEnv> {
  const prefix = title.toUpperCase().replaceAll(' ', '');
  return {
    ...(await (desktop ??= Desktop.start())).environment,
    ...Object.fromEntries(colours.map((colour, number) => [`${prefix}_COLOUR_${number}`, hexOf(colour)])),
    [`${prefix}_TILESIZE`]: String(tile),
    FONTCONFIG_FILE: await fontconfigFor(face),
  };
}

async function fontconfigFor({ family, weight }: Face): Promise<string> {
  const set = (name: string, value: string) =>
    `<edit name="${name}" mode="assign_replace" binding="strong">${value}</edit>`;
  const edits =
    set('family', `<string>${family}</string>`) +
    set('weight', `<int>${FONTCONFIG_WEIGHTS[Math.round(weight / 100) - 1]}</int>`);
  const file = join(FOLDER, `${family} ${weight}.conf`);
  await writeWhole(
    file,
    `<fontconfig><match>${edits}</match><dir>/usr/share/fonts</dir><cachedir>${FOLDER}/fonts</cachedir></fontconfig>`,
  );
  return file;
}

/** Several processes may fill the folder at once. */
async function writeWhole(file: string, data: string | Buffer): Promise<void> {
  await mkdir(FOLDER, { recursive: true });
  await writeFile(`${file}.${process.pid}`, data);
  await rename(`${file}.${process.pid}`, file);
}

export async function kept(recipe: object, take: () => Promise<Screenshot>): Promise<Screenshot> {
  const file = join(FOLDER, createHash('sha1').update(JSON.stringify(recipe)).digest('hex'));
  const facts = await readFile(`${file}.json`, 'utf8').catch(() => undefined);
  if (facts) {
    const { data, info } = await sharp(`${file}.png`).raw().toBuffer({ resolveWithObject: true });
    return { ...(JSON.parse(facts) as Screenshot), canvas: { width: info.width, height: info.height, rgb: data } };
  }
  const { canvas, ...rest } = await take();
  const raw = { width: canvas.width, height: canvas.height, channels: 3 } as const;
  await writeWhole(`${file}.png`, await sharp(canvas.rgb, { raw }).png({ compressionLevel: 2 }).toBuffer());
  await writeWhole(`${file}.json`, JSON.stringify(rest));
  return { canvas, ...rest };
}

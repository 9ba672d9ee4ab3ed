// The app's other games, and the variants that are not read. The gate must take none of them for a puzzle that it knows.
import { execFile } from 'node:child_process';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { Dice } from '../../../lib/specimens/dice.ts';
import type { Face } from '../../../lib/specimens/fonts.ts';
import { SAMPLES } from '../bench/samples.ts';
import { programOf, screenshot } from '../simulate/puzzle-app.ts';
import type { Theme } from './look.ts';
import { dressed, kept, type Screenshot } from './screenshots.ts';
import type { Port } from './themes.ts';

interface Other {
  presets: string;
  /** The app's own name for it, where that is not its program's. */
  title?: string;
  /** Where its lattice lies in the window; without this, it has no square one. */
  lattice?: 'middle' | 'foot';
  /** Between the lattice's foot and the window's, in tiles. */
  foot?: number;
}

const middle = (presets: string, title?: string): Other => ({ presets, title, lattice: 'middle' });

/** A preset that has a lattice begins with its size. */
export const OTHERS: [program: string, Other][] = Object.entries({
  blackbox: { presets: 'w5h5m3M3 w8h8m5M5' },
  bridges: { presets: '7x7i30e10m2d0 10x10i30e10m2d0 15x15i30e10m2d0' },
  cube: { presets: 'c4x4 t1x2 o2x2 i3x3' },
  dominosa: { presets: '3dt 5dt 6db' },
  filling: middle('9x7 7x7 13x9 7x9'),
  flip: middle('3x3c 4x4c 5x5r'),
  flood: { presets: '12x12c6m5 12x12c3m0' },
  guess: { presets: 'c6p4g10Bm c8p5g12Bm' },
  inertia: middle('10x8 15x12'),
  magnets: middle('6x5de 8x7de 10x9de'),
  map: { presets: '20x15n30de 12x12n15de' },
  mines: middle('9x9n10 9x9n20 16x16n40'),
  mosaic: middle('5x5 7x7 10x10 15x15'),
  net: middle('5x5 7x7 9x9w 13x11'),
  netslide: middle('3x3b1 4x4 5x5w'),
  palisade: middle('5x5n5 8x6n6 6x6n4 10x8n8'),
  pattern: { presets: '10x10 15x15 8x6', lattice: 'foot', foot: 0.75 },
  pegs: { presets: '7x7cross 7x7octagon 9x9random' },
  rect: middle('7x7 9x9 13x13 9x6 11x8', 'Rectangles'),
  samegame: { presets: '5x5c3s2 15x10c4s2' },
  signpost: middle('4x4c 5x5 7x7c'),
  singles: middle('5x5de 6x6de 8x8de 9x9de 12x12de'),
  sixteen: middle('3x3 4x3 4x4 5x5'),
  slant: middle('5x5de 8x8de 12x10de'),
  towers: middle('4de 5de 6de 6dh'),
  tracks: middle('8x8de 10x8de', 'Train Tracks'),
  twiddle: middle('3x3n2r 3x3n2 4x4n2 4x4n2o 5x5n3'),
  undead: { presets: '4x4de 5x5de 7x7de' },
  unequal: { presets: '4de 5de 5adk 6de' },
  untangle: { presets: '6 10 20' },
} satisfies Record<string, Other>);

const VARIANTS: [program: string, Other][] = [
  ['solo', middle('5j 6j 7j 9j 9jx')],
  ['solo', middle('6j 8j 9j')],
  ['solo', middle('2x2k 2x3k 3x3k 3x3k')],
  ['solo', middle('2x3k 3x3k')],
  ['loopy', { presets: '8x8t1de 6x6t2de 5x5t3de 6x6t4de 4x4t5de 5x5t6de 4x4t7de 4x4t8de 6x6t11de' }],
];

/** Those that most resemble a puzzle that is read come up more often. */
const LOOK_ALIKES = ['filling', 'mosaic', 'palisade', 'rect', 'singles', 'sixteen', 'towers', 'twiddle'];

export function nearMiss(dice: Dice, port: Port, theme: Theme, face: Face): Promise<Screenshot> {
  const others = OTHERS.filter(([program]) => !SAMPLES.get(program)?.look);
  const [program, other] = dice.pick([
    ...others,
    ...others.filter(([name]) => LOOK_ALIKES.includes(name)),
    ...VARIANTS,
  ]);
  const [preset, seed, isSolved] = [dice.pick(other.presets.split(' ')), dice.whole(1, 1e6), dice.chance(0.35)];
  const [across, down = across] = /\d+(x\d+)?/.exec(preset)![0].split('x').map(Number) as [number, number?];
  const side = program === 'solo' && preset.includes('k') ? across * down : undefined;
  const [width, height] = [side ?? across, side ?? down];
  // Tracks draws in sixths of a tile.
  const tile =
    6 * Math.floor(Math.min(dice.scale(26, other.lattice ? 96 : 48), 850 / (Math.max(width, height) * 1.25 + 3)) / 6);
  const colours =
    port === 'desktop' ? [] : (SAMPLES.get(program)?.look?.colours(theme) ?? (theme.isDark ? [] : [theme.paper]));

  return kept({ program, preset, seed, isSolved, tile, colours, face }, async () => {
    const environment = await dressed(other.title ?? program, { tile, face, colours });
    const folder = await mkdtemp(join(tmpdir(), 'tablehand-'));
    try {
      const save = ['--generate', '1', '--save', join(folder, 'game'), `${preset}#${seed}`];
      // Some games cannot be solved before their first move.
      if (isSolved) await promisify(execFile)(programOf(program), [...save, '--with-solutions']).catch(() => undefined);
      const [saved] = await readdir(folder);
      const canvas = await screenshot({ environment }, program, saved ? join(folder, saved) : `${preset}#${seed}`);
      const spare: Point = [canvas.width - width * tile, canvas.height - height * tile];
      const origin = spare.map((px) => (other.lattice === 'foot' ? px - other.foot! * tile : px / 2)) as Point;
      return { canvas, name: program, port, lattice: other.lattice && { width, height, origin, tile } };
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  });
}

// The app's drawings that have no square grid. The gate must take none of them for a puzzle that it knows.
import type { Dice } from '../../../lib/specimens/dice.ts';
import type { Face } from '../../../lib/specimens/fonts.ts';
import { screenshot } from '../simulate/puzzle-app.ts';
import type { Theme } from './look.ts';
import { dressed, kept, type Screenshot } from './screenshots.ts';
import type { Port } from './themes.ts';

const PRESETS = Object.entries({
  cube: 'c4x4 t1x2 o2x2 i3x3',
  untangle: '6 10 20',
  loopy: '8x8t1de 6x6t2de 5x5t3de 6x6t4de 4x4t5de 5x5t6de 4x4t7de 4x4t8de 6x6t11de',
});

export function nearMiss(dice: Dice, port: Port, theme: Theme, face: Face): Promise<Screenshot> {
  const [program, presets] = dice.pick(PRESETS);
  const [id, tile] = [`${dice.pick(presets.split(' '))}#${dice.whole(1, 1e6)}`, Math.round(dice.scale(26, 48))];
  const colours = port === 'desktop' || theme.isDark ? [] : [theme.paper];
  return kept({ program, id, tile, colours, face }, async () => {
    const environment = await dressed(program, { tile, face, colours });
    return { canvas: await screenshot({ environment }, program, id), name: program, port };
  });
}

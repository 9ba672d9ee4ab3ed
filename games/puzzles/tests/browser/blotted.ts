import sharp from 'sharp';
import { EXAMPLES } from '../../bench/samples.ts';
import { Desktop } from '../../simulate/desktop.ts';
import { screenshot } from '../../simulate/puzzle-app.ts';
import { parseId } from '../../solo/rules.ts';

const id = EXAMPLES.solo[1];
export const BLOT = { id, place: 'Row 1, column 2', clue: String(parseId(id).clues[1]) };

const SCRIBBLE =
  '<svg width="120" height="70"><path d="M84 38l26 20m0-20l-26 20m0-10h26M97 32v32" stroke="#000" stroke-width="4"/></svg>';

/** The real app's picture of a Sudoku, with one clue that cannot be read. */
export async function blottedSolo() {
  const desktop = await Desktop.start();
  const { width, height, rgb } = await screenshot(desktop, 'solo', id).finally(() => desktop.close());
  return sharp(rgb, { raw: { width, height, channels: 3 } })
    .composite([{ input: Buffer.from(SCRIBBLE), left: 0, top: 0 }])
    .png()
    .toBuffer();
}

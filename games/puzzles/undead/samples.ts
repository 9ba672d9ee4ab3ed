import { type Samples, unclued } from '../bench/sample-parts.ts';
import { MIRRORS, MONSTERS, outlooksOf, parseId } from './rules.ts';

/** The app numbers the cells that have no mirror. */
function numberOf(x: number, y: number, id: string): number {
  const { clues, width } = parseId(id);
  return clues.slice(0, y * width + x).filter((clue) => !MIRRORS.includes(clue!)).length;
}

export default {
  ids: [
    '7x7:7,15,5,aRcRgRRLeLaLaRbLLRaRRaLaRLRLRbLaRaR,2,1,6,7,0,4,2,3,2,6,2,2,0,0,0,1,0,1,0,2,1,2,0,2,1,2,6,1',
    '5x4:2,6,3,cRRRbRcRbRaRLL,0,4,2,2,1,0,1,3,0,0,0,0,4,1,1,3,1,2',
  ],
  hardest: ['7x7dn', '5x5dt'],
  pictured: ['4x4dn', '5x5dt', '7x7de'],
  night: { 1: 'ffffff', 2: 'ffffff' },
  play: {
    isFree: unclued((id) => parseId(id).clues, null),
    marks: () => MONSTERS.join(''),
    move: (mark, x, y, _, id) => mark.toUpperCase() + numberOf(x, y, id),
    pencil: (mark, x, y, id) => mark + numberOf(x, y, id),
    dimming: (id) => outlooksOf(parseId(id)).map(({ place }) => `D${place.map(Math.ceil).join()}`),
  },
  look: {
    presets: [
      '3x3de',
      '4x4de',
      '4x4dn',
      '4x4dt',
      '5x5de',
      '5x5dn',
      '5x5dt',
      '6x4dn',
      '4x7de',
      '6x6de',
      '7x7de',
      '7x7de',
      '9x6de',
    ],
    colours: ({ paper, line, ink, error, shade, white, wash }) => [
      paper,
      line,
      ink,
      error,
      shade(0.22),
      white,
      wash([115, 230, 230]),
      wash([115, 230, 115]),
      wash([230, 207, 207]),
      shade(0.35),
    ],
    originPx: (tile) => [Math.floor(tile / 4) + tile + 0.5, Math.floor(tile / 4) + 2 * tile + 0.5],
    margins: () => ({ left: 1, top: 2, right: 1, bottom: 1 }),
    hasKeypad: true,
  },
} satisfies Samples;

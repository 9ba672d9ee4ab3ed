import { mixed } from '../../../lib/specimens/colours.ts';
import { type Samples, unclued } from '../bench/sample-parts.ts';
import type { Puzzle } from '../kit/index.ts';
import { EMPTY, parseId } from './rules.ts';

/** Marks differ from its clues only by a bevel. Taking right ones for clues leaves the solution as it is. */
function tookMarksForClues(read: Puzzle, truth: Puzzle): boolean {
  const shown = ({ id, marks }: Puzzle) =>
    parseId(id).givens.map((given, at) => (given === EMPTY ? (marks?.join('')[at] ?? EMPTY) : given));
  const clues = parseId(read.id).givens;
  return (
    shown(read).join() === shown(truth).join() &&
    parseId(truth.id).givens.every((given, at) => given === EMPTY || clues[at] !== EMPTY)
  );
}

export default {
  ids: ['8x8:AbCbkaeeeEBcJBbDb', '6x8u:eafhBLCAFBc'],
  hardest: ['8x8dt', '10x10dn', '14x14dn', '14x14udn', '24x24dn'],
  pictured: ['6x6dn', '8x8dt', '8x8dn', '10x10dn', '14x14dn', '8x12dn', '12x6dn'],
  quickest: '6x6dn',
  tapsTurn: 1,
  play: {
    isFree: unclued((id) => parseId(id).givens, EMPTY),
    marks: () => 'BW',
    move: (mark, x, y) => `P${mark === 'B' ? 1 : 0},${x},${y}`,
  },
  tookMarksForClues,
  look: {
    networks: 'basic',
    presets: [
      '6x6dn',
      '8x8dt',
      '8x8de',
      '8x8dn',
      '10x10de',
      '10x10dn',
      '6x8dn',
      '12x6de',
      '8x12de',
      '14x14de',
      '16x16dt',
    ],
    colours: ({ paper, tones: [dark, middle, light], bevel }) => [
      paper,
      mixed(dark, middle, 0.35),
      middle,
      light,
      ...bevel(light),
      dark,
      ...bevel(dark),
    ],
    originPx: (tile) => Math.floor(tile / 2) - 0.5,
    tellsBlackFromWhite: true,
  },
} satisfies Samples;

// Each opening rule as the steps that it asks for. Until the last swap, a player holds a colour only for the time being.
import type { Colour } from '../board.ts';

export const OPENING_RULES = ['swap2', 'swap', 'taraguchi-10', 'soosyrv-8'] as const;
export type OpeningRule = (typeof OPENING_RULES)[number];

export const isForRenju = (rule: OpeningRule): boolean => rule === 'taraguchi-10' || rule === 'soosyrv-8';

/** `by` is the player who holds that colour, whichever stone is put down. */
export type Step = { by: Colour } & (
  | { type: 'place'; /** How far from the centre the stone may lie. */ reach?: number }
  | { type: 'take'; /** What the player may do instead, and all that then follows. */ or?: Step[] }
  | { type: 'two-more' }
  | { type: 'declare'; most: number }
  | { type: 'offer'; /** As declared, if absent. */ count?: number }
  | { type: 'pick' }
);

const place = (by: Colour, reach?: number): Step => ({ type: 'place', by, reach });
const take = (by: Colour, or?: Step[]): Step => ({ type: 'take', by, or });
const offer = (count?: number): Step[] => [
  { type: 'offer', by: 'black', count },
  { type: 'pick', by: 'white' },
];
const THREE_STONES = [place('black'), place('black'), place('black')];

export const STEPS: Record<OpeningRule, Step[]> = {
  swap: [...THREE_STONES, take('white')],
  swap2: [
    ...THREE_STONES,
    take('white', [{ type: 'two-more', by: 'white' }, place('white'), place('white'), take('black')]),
  ],
  'taraguchi-10': [
    ...[place('black', 0), take('white')],
    ...[place('white', 1), take('black')],
    ...[place('black', 2), take('white')],
    ...[place('white', 3), take('black', offer(10))],
    ...[place('black', 4), take('white')],
  ],
  'soosyrv-8': [
    ...[place('black', 0), place('black', 1), place('black', 2), take('white')],
    ...[place('white'), { type: 'declare', by: 'white', most: 8 } as const, take('black')],
    ...offer(),
  ],
};

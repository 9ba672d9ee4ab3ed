import type { Placed } from '../../../../lib/imaging/overlay.ts';
import { parseSteps } from '../../rules/parts/steps.ts';
import { disc, inCells, shape, text } from './drawings.ts';

const ARROWS: Record<string, string> = {
  '→': 'M0.55 0l-0.24 -0.18v0.36z',
  '←': 'M-0.55 0l0.24 -0.18v0.36z',
  '↓': 'M0 0.55l-0.18 -0.24h0.36z',
  '↑': 'M0 -0.55l-0.18 0.24h0.36z',
};

/** The number of each move, on a disc that shows against any colour. */
export const drawSteps = (solution: string[]): Placed[] =>
  inCells(parseSteps(solution) ?? [], (step) => {
    const arrow = ARROWS[step.at(-1)!];
    return disc('#fff') + text(String(parseInt(step)), 0.36) + (arrow ? shape(arrow) : '');
  });

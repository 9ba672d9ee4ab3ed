import type { Quad } from '../../../contracts/messages/geometry.ts';
import { type Threshold, Trace } from '../../../lib/imaging/stages/probe.ts';
import type { Lattice } from './board/lattice.ts';
import type { Reading } from './board/points.ts';

export interface BoardTrial {
  threshold?: Threshold;
  grid: { lattice: Lattice; lines: number };
  position: { size: number; inSquares: boolean; corners: Quad; readings: Reading[] };
}

export class BoardTrace extends Trace {
  readonly lattices: Lattice[] = [];
  readonly boards: BoardTrial[] = [];

  board(grid: BoardTrial['grid'], position: BoardTrial['position']): void {
    this.boards.push({ grid, position, threshold: this.thresholds.at(-1) });
  }
}

export let probe: BoardTrace | undefined;

export const listen = (trace?: BoardTrace): void => void (probe = trace);

import type { Mat } from '../../../lib/imaging/opencv.ts';
import { Trace } from '../../../lib/imaging/stages/probe.ts';
import type { Rod } from './rods/rod.ts';
import type { Surface } from './pixels/surface.ts';

export class PileTrace extends Trace {
  raised?: { mask: Uint8Array; picture: Mat };
  pile?: { surface: Surface; rods: Rod[] };

  foreground(mask: Uint8Array, picture: Mat): void {
    this.raised = { mask, picture };
  }

  rods(surface: Surface, rods: Rod[]): void {
    this.pile = { surface, rods };
  }
}

export let probe: PileTrace | undefined;

export const listen = (trace?: PileTrace): void => void (probe = trace);

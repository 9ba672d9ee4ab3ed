// The readers tell what they see through `probe?.…`. While nobody listens, not even the arguments are worked out.
import type { Point, Quad } from '../../../contracts/messages/geometry.ts';
import type { Mat } from '../opencv.ts';

export interface Threshold {
  mask: Mat;
  /** What was picked out of it, in its own pixels. */
  found: ({ centre: Point } | Quad)[];
}

/** What one reading came across, in order. A game extends it with what its own reader tells. */
export class Trace {
  readonly thresholds: Threshold[] = [];

  threshold(mask: Mat, found: Threshold['found']): void {
    this.thresholds.push({ mask, found });
  }
}

export let probe: Trace | undefined;

export const listen = (trace?: Trace): void => void (probe = trace);

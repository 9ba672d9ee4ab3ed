import { between, EMPTY, type Habits } from '../kit/index.ts';
import type { Spot } from '../play/tap-plan.ts';

/** Links, where several in a straight line follow each other, are drawn by one drag through their cells. */
export default (): Partial<Habits> => ({
  adapt(spots, { scene }) {
    const isBlank = ({ inGrid: [x, y] }: Spot) => (scene.marks?.[2 * y]?.[2 * x] ?? EMPTY) === EMPTY;
    const isInLine = ({ inGrid: [x, y] }: Spot, { inGrid: [u, v] }: Spot) =>
      Number.isInteger(x) ? v === y && Math.abs(u - x) === 1 : u === x && Math.abs(v - y) === 1;
    const runs: Spot[][] = [];
    for (const spot of spots) {
      const previous = runs.at(-1)?.at(-1);
      if (previous && isBlank(previous) && isBlank(spot) && isInLine(previous, spot)) runs.at(-1)!.push(spot);
      else runs.push([spot]);
    }
    const beyond = (end: Spot, inner: Spot) => between(end.inGrid, inner.inGrid, -0.5);
    return runs.map((run) =>
      run.length === 1 ? run[0]! : { inGrid: beyond(run[0]!, run[1]!), taps: 1, to: beyond(run.at(-1)!, run.at(-2)!) },
    );
  },
});

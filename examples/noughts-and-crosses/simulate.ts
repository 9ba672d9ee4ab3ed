// The person at the simulated table, who finds the grid from the robot's ink.
import { distance, type Point, range } from 'tablehand';
import { type Ink, penAndPaper } from 'tablehand/simulate';
import type { NoughtsJob } from './index.ts';
import { emptyCells } from './rules.ts';
import { centreOf, markIn } from './shapes.ts';

/** From the grid's units to millimetres, in which Y runs the other way. */
function onGrid(ink: Ink, [x, y]: Point): Point {
  const points = ink.filter(({ by }) => by === 'robot').flatMap(({ points }) => points);
  const [xs, ys] = [points.map(([xMm]) => xMm), points.map(([, yMm]) => yMm)];
  const cellMm = (Math.max(...xs) - Math.min(...xs)) / 3;
  return [Math.min(...xs) + x * cellMm, Math.max(...ys) - y * cellMm];
}

const crossIn = (cell: number, ink: Ink) => markIn(cell, 'X').map((stroke) => stroke.map((at) => onGrid(ink, at)));

export default penAndPaper<NoughtsJob>({
  answer({ noughts, request }, ink) {
    if (!noughts || request?.need !== 'move') return undefined;
    const free = emptyCells(noughts.cells);
    // The same request may come twice; then a cell that the job takes for empty has its cross already.
    const isInked = (cell: number) =>
      ink.some(({ points }) => points.some((at) => distance(at, onGrid(ink, centreOf(cell))) < 3));
    return free.some(isInked) ? undefined : crossIn(free[Math.floor(free.length / 2)]!, ink);
  },
  click(at, job, ink) {
    if (!job?.noughts) return undefined;
    const away = (cell: number) => distance(at, onGrid(ink, centreOf(cell)));
    const nearest = range(9).sort((a, b) => away(a) - away(b))[0]!;
    // Simulated ink cannot be rubbed out, so a click that would spoil the game draws nothing.
    return job.request?.need === 'move' && job.noughts.cells[nearest] === '.' ? crossIn(nearest, ink) : undefined;
  },
});

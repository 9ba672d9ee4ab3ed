import { cellName, cellsOf, centreOf, Failure } from '../kit/index.ts';
import { type Literal, Model, not } from '../kit/think.ts';
import { certainOf } from '../think/constraints/certainty.ts';
import { around, COVERED, isOpen, type Mines } from './rules.ts';

/** What holds in every layout that fits the numbers, and the `count` of mines if given. Flags prove nothing. */
export function deduce(size: Mines, shown: string[], checkTime: () => void, count?: number) {
  const model = new Model(checkTime);
  const mines = new Map<number, Literal>();
  const mineAt = (cell: number) => mines.get(cell) ?? mines.set(cell, model.variable()).get(cell)!;
  for (const cell of cellsOf(size).filter((cell) => isOpen(shown[cell]!))) {
    const beside = around(size, cell).filter((next) => !isOpen(shown[next]!));
    // The app opens all round a 0, and a covered cell that was taken for one would call its neighbours safe.
    const isFalseZero = shown[cell] === '0' && beside.some((next) => shown[next] === COVERED);
    if (isFalseZero || beside.length < Number(shown[cell])) {
      const place = cellName(centreOf(size, cell));
      throw new Failure('no-solution', `The ${shown[cell]} at ${place} does not fit the covered cells around it.`);
    }
    model.exactly(Number(shown[cell]), beside.map(mineAt));
  }
  const closed = cellsOf(size).filter((cell) => !isOpen(shown[cell]!));
  // The app would have flagged them all if all were mines.
  const inner = closed.filter((cell) => !mines.has(cell));
  if (inner.length <= 1 && shown.includes(COVERED)) model.some(closed.map((cell) => not(mineAt(cell))));
  if (count !== undefined) model.exactly(count, closed.map(mineAt));
  const certain = certainOf(model, [...mines.values()]);
  if (!certain) throw new Failure('no-solution', `No layout of ${count ?? 'the'} mines fits the numbers.`);
  const where = (holds: (mine: Literal) => Literal) => [...mines.keys()].filter((at) => certain.has(holds(mineAt(at))));
  return { safe: where(not), mined: new Set(where((mine) => mine)) };
}

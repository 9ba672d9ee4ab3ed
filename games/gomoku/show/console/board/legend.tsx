import { emptyBoard, emptyPoints, type Point } from '../../../rules/board.ts';
import { Marks } from './marks.tsx';
import type { Spot } from './spots.ts';

/** The marks that need a word, each with a spot that shows it alone. */
function explain({ wanted, isForbidden, isDoubtful, chosen, hint, loose, stone }: Spot): [string, Spot][] {
  const entries: [string, Spot | undefined][] = [
    ['Take away', wanted === 'empty' ? { wanted, loose: loose ?? stone } : undefined],
    [`Put ${wanted} here`, wanted && wanted !== 'empty' ? { wanted, chosen } : undefined],
    ['Not counted yet', loose && !wanted && !chosen ? { loose } : undefined],
    ["The robot's choice", chosen && !wanted ? { chosen } : undefined],
    ['Hint', hint && { hint }],
    ['Forbidden to black', isForbidden ? { isForbidden } : undefined],
    ['The camera is unsure', isDoubtful ? { isDoubtful } : undefined],
  ];
  return entries.filter((entry): entry is [string, Spot] => !!entry[1]);
}

export function Legend({ size, spotAt }: { size: number; spotAt: (point: Point) => Spot }) {
  const entries = new Map(emptyPoints(emptyBoard(size)).map(spotAt).flatMap(explain));
  return (
    <ul class="legend" aria-label="Marks on the board">
      {[...entries].map(([meaning, spot]) => (
        <li>
          <svg class="board" viewBox="-0.65 -0.65 1.3 1.3" aria-hidden="true">
            <Marks spot={spot} />
          </svg>
          {meaning}
        </li>
      ))}
    </ul>
  );
}

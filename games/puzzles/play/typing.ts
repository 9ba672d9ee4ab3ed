import type { Point } from '../../../contracts/messages/geometry.ts';
import { cellsOf, centreOf } from '../rules/grid.ts';
import type { Scene } from '../schemas/scene.ts';
import type { Habits } from './habits.ts';
import { landedWithin } from './probes.ts';
import { isSameSpot } from './tap-plan.ts';

/**
 * A tap on the selected cell switches pencil marks. Any tap may have been missed, so either of the last two cells can be
 * it; after a pause, any cell can.
 */
export function typing(isResumed: boolean, canSelect = (_scene: Scene, _cell: number) => true): Partial<Habits> {
  let recent: Point[] | undefined = isResumed ? undefined : [];
  let mayChange: Point[] = [];
  let [leftBefore, fruitlessRounds] = [Infinity, 0];
  const isAmong = (places: Point[], place: Point) => places.some((other) => isSameSpot(other, place));
  return {
    patience: 9,
    wasHeld: undefined,
    suspect: 'that pencil marks are off',
    adapt(spots, { scene, left }) {
      fruitlessRounds = left.length < leftBefore ? 0 : fruitlessRounds + 1;
      leftBefore = left.length;
      // Digits that never appear may be going in as pencil marks.
      const switchesPencil = fruitlessRounds > 0 && fruitlessRounds % 2 === 0;
      const first = spots.slice(0, 2).map(({ inGrid }) => inGrid);
      const others = cellsOf(scene)
        .filter((cell) => canSelect(scene, cell))
        .map((cell) => centreOf(scene, cell))
        .filter((cell) => !isAmong([...(recent ?? []), ...first], cell));
      const needsDetour = switchesPencil || first.some((cell) => !recent || isAmong(recent, cell));
      const detour = others
        .slice(0, needsDetour ? 2 : 0)
        .map((inGrid, at) => ({ inGrid, taps: switchesPencil ? at + 1 : 1 }));
      const adapted = [...detour, ...spots];
      // After a missed tap, the key goes to the cell that was selected before.
      mayChange = [...(recent ?? []), ...adapted.map(({ inGrid }) => inGrid)];
      recent = mayChange.slice(-2);
      return adapted;
    },
    brokeOff: (visited) => (recent = visited.slice(-2).map(({ inGrid }) => inGrid)),
    landed: (probe, before, after) => landedWithin(mayChange, probe, before, after),
  };
}

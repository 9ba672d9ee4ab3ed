import { cellAt, cellName, cellsOf, centreOf, Failure, type Habits, type Scene } from '../kit/index.ts';
import { lookingAgain } from '../play/looking-again.ts';
import { strayTap } from '../play/probes.ts';
import { around, COVERED, isOpen, UNREAD } from './rules.ts';

const shownIn = ({ marks = [] }: Scene) => [...marks.join('')];

export default (): Partial<Habits> => {
  const numbers = new Map<number, string>();
  let isAimed = false;
  return {
    ...lookingAgain,
    patience: 6,
    remaining: ({ scene }) => shownIn(scene).filter((sign) => !isOpen(sign)).length,

    // A number is acted on once two looks have read it, and it never changes.
    confirm({ scene }, before) {
      const [shown, known] = [shownIn(scene), numbers.size];
      const changed = [...numbers].find(([cell, number]) => ![number, UNREAD].includes(shown[cell]!));
      if (changed) {
        const place = cellName(centreOf(scene, changed[0]));
        throw new Failure('unsure', `The ${changed[1]} at ${place} now reads otherwise; shade any glare, then resume.`);
      }
      shown.forEach((sign, cell) => isOpen(sign) && numbers.set(cell, sign));
      return before !== undefined && numbers.size === known;
    },

    // A tap that is badly aimed may open a mine, so the first touch only sets a flag, or takes one off.
    adapt: (spots) => (isAimed ? spots : [{ ...spots[0]!, taps: 1, isLong: true }]),
    landed(probe, { scene }, after) {
      const [was, is] = [shownIn(scene), shownIn(after.scene)];
      const changed = cellsOf(scene).filter(
        (cell) => was[cell] !== is[cell] && ![was[cell], is[cell]].includes(UNREAD),
      );
      isAimed = changed.includes(cellAt(scene, probe)!);
      if (!isAimed && changed.length > 0) throw strayTap(probe);
      return isAimed;
    },

    // Only a won game flags a mine that nobody has touched.
    showsAt(last, scene) {
      const shown = shownIn(scene);
      const closedBy = (cell: number) => around(scene, cell).filter((next) => !isOpen(shown[next]!));
      const mines = cellsOf(scene).flatMap((cell) =>
        shown[cell] === `${closedBy(cell).length}` ? closedBy(cell) : [],
      );
      const mine = mines.find((cell) => shown[cell] === COVERED);
      return mine === undefined ? last.inGrid : centreOf(scene, mine);
    },
  };
};

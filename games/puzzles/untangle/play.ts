import { distance, type Habits } from '../kit/index.ts';
import { parseId, parsePlaces } from './rules.ts';

/** Of the side. */
const SAME_PLACE = 0.02;

export default (): Partial<Habits> => ({
  // Each look may find another answer, so only the point itself tells whether its drag took.
  landed: (probe, _, { scene }) =>
    parsePlaces(parseId(scene.id), scene.marks).every((place) => distance(place, probe) > SAME_PLACE * scene.width),
  showsAt: ({ inGrid, to = inGrid }) => to,
});

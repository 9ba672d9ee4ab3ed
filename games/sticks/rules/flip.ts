import { Failure } from '../../../contracts/messages/failure.ts';
import type { Pile } from '../schemas/scene.ts';

/** The pile with the crossing of two sticks, named in either order, the other way up and beyond doubt. */
export function flipped<T extends Pile>(pile: T, [one, other]: readonly [number, number]): T {
  const index = pile.crossings.findIndex(
    ({ top, bottom }) => (top === one && bottom === other) || (top === other && bottom === one),
  );
  const crossing = pile.crossings[index];
  if (!crossing) {
    const unknown = [one, other].find((wanted) => !pile.sticks.some(({ id }) => id === wanted));
    const cause = unknown === undefined ? `Sticks ${one} and ${other} do not cross` : `There is no stick ${unknown}`;
    throw new Failure('bad-input', `${cause}, so nothing can be flipped.`);
  }
  return {
    ...pile,
    crossings: pile.crossings.with(index, { top: crossing.bottom, bottom: crossing.top, confidence: 1 }),
  };
}

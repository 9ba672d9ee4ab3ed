import { seededRandom } from '../../../../lib/geometry/random.ts';
import { meetingOf } from '../../rules/segments.ts';

/** Sticks through the middle of a picture, with a coin tossed for each crossing. No real sticks could lie so. */
export function tangledPile(count = 64) {
  const random = seededRandom(count).next;
  const sticks = Array.from({ length: count }, (_, index) => {
    const [x, y, turn] = [850 + 300 * random(), 850 + 300 * random(), Math.PI * random()];
    const [dx, dy] = [450 * Math.cos(turn), 450 * Math.sin(turn)];
    return { id: index + 1, a: [x - dx, y - dy], b: [x + dx, y + dy], widthPx: 14, colour: '#ff0000' };
  });
  const crossings = sticks.flatMap((one, index) =>
    sticks
      .slice(0, index)
      .filter((other) => meetingOf(one, other).apart === 0)
      .map((other) => (random() < 0.5 ? [one.id, other.id] : [other.id, one.id]))
      .map(([top, bottom]) => ({ top, bottom, confidence: 0.9 })),
  );
  return { game: 'sticks', sticks, crossings, confidence: 1, picture: { widthPx: 2000, heightPx: 2000 } };
}

import { type Mapping, type Point, rectangle, rotate } from '../../../contracts/messages/geometry.ts';
import { shuffled } from '../../../lib/geometry/random.ts';
import { type Box, SOMETHING_ELSE } from '../../../lib/imaging/grid/grid.ts';
import { STRIP_HEIGHT_PX, stripOf, stripWidthOf } from '../../../lib/imaging/grid/text.ts';
import type { Dice } from '../../../lib/specimens/dice.ts';
import type { Example, Seen } from './seen.ts';

const MOST = { written: 24, empty: 3 };
/** Upside down, these are texts too. */
const SYMMETRICAL = /^[01689+×÷be-]*$/;

/** Boxes a little off their texts. One that is covered, or lies on its side, holds something else. */
export function textExamples({ photo, truth, isCovered, spoilt }: Seen, dice: Dice): Example[] {
  if (!truth || spoilt === 'blurred') return [];
  const all = shuffled(truth.texts, dice);
  const written = all.filter(({ text }) => text !== '').slice(0, MOST.written);
  const empty = all.filter(({ text }) => text === '').slice(0, MOST.empty);
  // Long texts and letters are rare, and the hardest.
  const again = written.filter(({ text }) => text.length > 2 || /[a-z]/.test(text));
  return [...written, ...again, ...again, ...empty].flatMap(({ box, text }): Example[] => {
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    const middle: Point = [box.left + width / 2, box.top + height / 2];
    const spots = [middle, ...rectangle(0.6 * width, 0.6 * height, box.left + 0.2 * width, box.top + 0.2 * height)];
    const pixels = spots.map(truth.lattice.toPicture);
    const hidden = pixels.filter(isCovered).length;
    if (!pixels.every((pixel) => photo.holds(pixel)) || (hidden > 0 && hidden < spots.length - 1)) return [];

    const quarters = text !== '' && dice.chance(0.04) ? dice.pick(SYMMETRICAL.test(text) ? [1, 3] : [1, 2, 3]) : 0;
    const slip = dice.pick([0.015, 0.03, 0.06]);
    const [across, down, zoom] = [dice.around(slip), dice.around(slip), dice.scale(0.95, 1.12)];
    const angle = dice.around(0.04) + (quarters * Math.PI) / 2;
    const toPicture: Mapping = ([x, y]) => {
      const [dx, dy] = rotate([(x - middle[0]) * zoom, (y - middle[1]) * zoom], angle);
      return truth.lattice.toPicture([middle[0] + across + dx, middle[1] + down + dy]);
    };
    return [exampleOf(stripOf(photo, toPicture, box), box, hidden > 0 || quarters > 0 ? SOMETHING_ELSE : text)];
  });
}

const exampleOf = (strip: Buffer, box: Box, text: string): Example => ({
  bytes: [strip],
  facts: { width: stripWidthOf(box), height: STRIP_HEIGHT_PX, text },
});

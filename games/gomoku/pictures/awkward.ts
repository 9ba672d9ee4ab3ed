// Real boards with what is rare among the others, and so is learned last: a low lamp, cards on the corners, and stones on
// the rim and on the star points.
import { type Point, rectangle } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import type { Brush } from '../../../lib/specimens/brush.ts';
import type { Dice } from '../../../lib/specimens/dice.ts';
import type { Specimen, Styles } from '../../../lib/specimens/specimen.ts';
import { drawBoard } from './board.ts';
import { paintTag } from './margins.ts';
import { anyRows, anySize } from './position.ts';
import { paintTape } from './surface.ts';
import { anyTheme } from './themes.ts';

export function drawAwkwardBoard(dice: Dice, styles: Styles): Specimen {
  const { name, form } = anyTheme(dice, styles);
  if (form !== 'board' && form !== 'sheet') return drawAwkwardBoard(dice, styles);
  const rows = withRareStones(anyRows(anySize(dice), 0, dice), dice);
  const decorate = dice.chance(0.5) ? (brush: Brush) => paintCards(brush, rows.length - 1, dice) : undefined;
  return drawBoard(dice, styles, { rows, theme: name, inSquares: false, isLampLow: dice.chance(0.45), decorate });
}

function withRareStones(rows: string[], dice: Dice): string[] {
  const last = rows.length - 1;
  const shares = { corner: dice.pick([0, 0, 0.7]), rim: dice.pick([0, 0.1]), star: dice.pick([0, 0.7]) };
  const isStar = (line: number) => [3, last / 2, last - 3].includes(line);
  function shareAt(at: Point): number {
    const ends = at.filter((line) => line % last === 0).length;
    return ends === 2 ? shares.corner : ends === 1 ? shares.rim : at.every(isStar) ? shares.star : 0;
  }
  return rows.map((marks, row) =>
    range(last + 1)
      .map((column) => (dice.chance(shareAt([column, row])) ? dice.pick(['X', 'O']) : marks[column]))
      .join(''),
  );
}

/** Tags for other people's cameras, taped on so that they nearly touch the corner points. */
function paintCards(brush: Brush, cells: number, dice: Dice): void {
  const side = dice.between(1.5, 3.5);
  rectangle(cells, cells).forEach((corner, quarters) => {
    brush.save();
    brush.translate(...corner);
    brush.rotate(((quarters + 2) * Math.PI) / 2 + dice.around(0.2));
    paintTag(brush, [dice.between(-0.3, 0.6), dice.between(0.05, 0.6)], side, dice);
    brush.restore();
  });
  if (dice.chance(0.7)) paintTape(brush, cells, dice);
}

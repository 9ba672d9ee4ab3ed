import { Failure } from '../../../contracts/messages/failure.ts';
import { centroid, type Point } from '../../../contracts/messages/geometry.ts';
import { opponentOf, type Point as BoardPoint, printPoint } from '../rules/board.ts';
import { parsePoint } from '../rules/formats/move-list.ts';
import type { Fix } from '../schemas/match.ts';
import type { BoardErrand } from './fields.ts';
import { placeOf } from './sheet.ts';
import { type LyingStone, stonesForTray } from './stones.ts';
import type { BoardTable } from './tabletop.ts';

/** Resolves once the hand has left. What is impossible is found out on the spot, and changes nothing. */
export async function runErrand(table: BoardTable, errand: BoardErrand): Promise<void> {
  const { hand, sheet } = table;
  switch (errand.type) {
    case 'place':
      return reach(table, errand.point, (point) => {
        requireEmpty(table, point);
        table.place(point, errand.colour ?? opponentOf(table.robotColour), errand.offsetMm);
      });
    case 'remove':
      return reach(table, errand.point, (point) => table.lift(stoneOn(table, point)));
    case 'move':
      return reach(table, errand.to, (to) => {
        const stone = stoneOn(table, pointOn(table, errand.from));
        requireEmpty(table, to, stone);
        table.lift(stone);
        table.place(to, stone.colour, errand.offsetMm);
      });
    case 'refill': {
      const count = stonesForTray(sheet, errand.stones);
      const { xMm, yMm } = sheet.tray;
      const besideHead: Point = centroid([sheet.feed, [xMm[0], yMm[1]]]);
      return hand.reach(besideHead, () => table.refill(count, errand.isMixed));
    }
    case 'linger':
      return hand.linger(errand.point ? placeOf(sheet, pointOn(table, errand.point)) : sheet.centre, errand.ms);
    case 'leave':
      return hand.leave();
  }
}

/** In one visit, so that the camera never sees it half done. */
export async function putRight(table: BoardTable, fixes: Fix[]): Promise<void> {
  const wanted = fixes.map(({ point, content }) => ({ point: pointOn(table, point), content }));
  await table.hand.reach(wanted[0] ? placeOf(table.sheet, wanted[0].point) : table.sheet.centre, () => {
    for (const stone of wanted.flatMap(({ point }) => table.stonesOn(point))) table.lift(stone);
    for (const { point, content } of wanted) if (content !== 'empty') table.place(point, content);
  });
}

function reach(table: BoardTable, name: string, act: (point: BoardPoint) => void): Promise<void> {
  const point = pointOn(table, name);
  return table.hand.reach(placeOf(table.sheet, point), () => act(point));
}

function pointOn({ sheet: { size } }: BoardTable, name: string): BoardPoint {
  const point = parsePoint(name);
  if (Math.max(point.column, point.row) < size) return point;
  throw new Failure('bad-input', `${name} is off the ${size}x${size} board.`);
}

function stoneOn(table: BoardTable, point: BoardPoint): LyingStone {
  const [stone] = table.stonesOn(point);
  if (!stone) throw new Failure('bad-input', `No stone lies on ${printPoint(point)}.`);
  return stone;
}

function requireEmpty(table: BoardTable, point: BoardPoint, butFor?: LyingStone): void {
  if (table.stonesOn(point).every((stone) => stone === butFor)) return;
  throw new Failure('bad-input', `A stone already lies on ${printPoint(point)}.`);
}

// The app draws a map with some cells cut along a diagonal, and picks those by lot, from the game ID.
import { createHash } from 'node:crypto';
import { cellsOf, regionOfEach } from '../kit/index.ts';
import { parseId } from './rules.ts';

/** The regions at a cell's sides. */
export type Sides = Record<'top' | 'bottom' | 'left' | 'right', number>;

const sha1 = (data: string | Buffer) => createHash('sha1').update(data).digest();

/** The app's random bytes: hashes of a counter that starts at the seed's hash. */
function* bytesFrom(seed: string): Generator<number, never> {
  const counter = Buffer.concat([sha1(seed), sha1(sha1(seed))]);
  for (;;) {
    yield* sha1(counter);
    for (let at = 0; at < 20; at++) if (++counter[at]! < 256) break;
  }
}

function shuffled(items: number[], seed: string): number[] {
  const bytes = bytesFrom(seed);
  for (let count = items.length; count > 1;) {
    const bits = 32 - Math.clz32(count) + 3;
    let drawn = 0;
    for (let taken = 0; taken < bits; taken += 8) drawn = 256 * drawn + bytes.next().value;
    const picked = Math.floor((drawn % 2 ** bits) / Math.floor(2 ** bits / count));
    if (picked >= count) continue;
    count--;
    [items[count], items[picked]] = [items[picked]!, items[count]!];
  }
  return items;
}

/** A cell is cut if its own region lies at two adjoining sides, and one other region at the other two. */
export function outlineOf(id: string): Sides[] {
  const { regions, width, height } = parseId(id);
  const cells = regionOfEach(regions).map((own): Sides => ({ top: own, bottom: own, left: own, right: own }));
  const order = shuffled(cellsOf({ width, height }), id.split(':')[1]!).filter(
    (cell) => cell > width && cell < width * (height - 1) && (cell + 1) % width > 1,
  );
  const cut = (cell: number) => {
    const own = cells[cell]!;
    const [top, bottom] = [cells[cell - width]!.bottom, cells[cell + width]!.top];
    const [left, right] = [cells[cell - 1]!.right, cells[cell + 1]!.left];
    const isCorner = top !== bottom && ((left === top && right === bottom) || (left === bottom && right === top));
    if (own.top !== own.bottom || !isCorner || ![top, bottom].includes(own.top)) return false;
    cells[cell] = { top, bottom, left, right };
    return true;
  };
  while (order.filter(cut).length > 0);
  return cells;
}

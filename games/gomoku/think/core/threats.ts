// Questions about the threats on the board, answered by scanning 16 points at a time.
import { contentOf, play, rule, shapeAt, shapesAt, size, stepOf, threats, threatsAt, WALL } from './board';
import { takeBack } from './network';
import { CellSet } from './cell-set';
import {
  BLACK,
  CLOSED_FOUR,
  DOUBLE_THREE,
  FIVE,
  FOUR,
  FOUR_THREE,
  isPlainFoul,
  OPEN_FOUR,
  OPEN_THREE,
  RENJU,
  SUSPECT,
  WINNING_FOUR,
} from './shapes';

function rowAddress(colour: i32, y: i32): usize {
  return changetype<usize>(threats) + usize((colour << 10) + (y << 5) + WALL);
}

/** Every threat that a colour can make somewhere. */
export function threatsOnBoard(colour: i32): i32 {
  let all = i8x16.splat(0);
  const stride: usize = size > 16 ? 16 : 32;
  const end = rowAddress(colour, WALL + size);
  for (let at = rowAddress(colour, WALL); at < end; at += stride) all = v128.or(all, v128.load(at));
  let bits = i64x2.extract_lane(all, 0) | i64x2.extract_lane(all, 1);
  bits |= bits >> 32;
  bits |= bits >> 16;
  return i32(bits | (bits >> 8)) & 255;
}

function matches(at: usize, flags: i32): i32 {
  return i8x16.bitmask(i8x16.eq(v128.and(v128.load(at), i8x16.splat(i8(flags))), i8x16.splat(0))) ^ 0xffff;
}

/** A bit for each cell of row `y` on which the colour makes one of these threats. */
export function threatsInRow(colour: i32, y: i32, flags: i32): i32 {
  const at = rowAddress(colour, y);
  const left = inline.always(matches(at, flags));
  return (size > 16 ? left | (inline.always(matches(at + 16, flags)) << 16) : left) << WALL;
}

/** The first cell past `after` on which the colour makes one of these threats, or 0. */
export function nextThreat(colour: i32, flags: i32, after: i32 = 0): i32 {
  let wanted = after ? -2 << (after & 31) : -1;
  for (let y = max(after >> 5, WALL); y < WALL + size; y++) {
    const found = inline.always(threatsInRow(colour, y, flags)) & wanted;
    if (found) return (y << 5) | ctz(found);
    wanted = -1;
  }
  return 0;
}

export function addThreats(cells: CellSet, colour: i32, flags: i32): void {
  for (let y = WALL; y < WALL + size; y++) cells.addRow(y, inline.always(threatsInRow(colour, y, flags)));
}

export function hasFouls(colour: i32): bool {
  return rule === RENJU && colour === BLACK;
}

export function isForbidden(colour: i32, cell: i32): bool {
  return (threatsAt(colour, cell) & SUSPECT) !== 0 && isFoul(cell);
}

function isFoul(cell: i32): bool {
  const shapes = shapesAt(BLACK, cell);
  if (isPlainFoul(shapes)) return true;
  let threes = 0;
  play(BLACK, cell);
  for (let direction = 0; direction < 4 && threes < 2; direction++) {
    if (((shapes >> (direction * 3)) & 7) !== OPEN_THREE) continue;
    if (opensFour(cell, direction, 1) || opensFour(cell, direction, -1)) threes++;
  }
  takeBack();
  return threes > 1;
}

/** Whether black may extend the run through `cell` to an open four, at one of its ends. */
function opensFour(cell: i32, direction: i32, sign: i32): bool {
  let end = cell;
  while (contentOf(end) === 1 + BLACK) end += sign * stepOf(direction);
  if (contentOf(end) !== 0 || shapeAt(BLACK, end, direction) !== OPEN_FOUR) return false;
  return !(threatsAt(BLACK, end) & FIVE) && !isForbidden(BLACK, end);
}

/** The plies to a five that needs no search, or 0. Neither side may have a five to make. */
export function plainWin(colour: i32, own: i32, opposing: i32): i32 {
  if (own & WINNING_FOUR) return 3;
  // With no four to answer by, the opponent can stop only one of two threats.
  return own & (FOUR_THREE | DOUBLE_THREE) && !(opposing & FOUR) && !hasFouls(colour) ? 5 : 0;
}

/** The point that stops the attacker's five, or 0 if there are two fives to stop, or the point is forbidden. */
export function savingBlock(attacker: i32): i32 {
  const block = nextThreat(attacker, FIVE);
  return nextThreat(attacker, FIVE, block) || isForbidden(attacker ^ 1, block) ? 0 : block;
}

/** Whether a stone on `cell` takes a point from the fours that the attacker would make on `four`. */
function spoils(attacker: i32, cell: i32, four: i32): bool {
  if (cell === four) return true;
  const dx = (cell & 31) - (four & 31);
  const dy = (cell >> 5) - (four >> 5);
  if (max(abs(dx), abs(dy)) > 4 || (dx && dy && abs(dx) !== abs(dy))) return false;
  const direction = dy === 0 ? 0 : dx === 0 ? 1 : dx === dy ? 2 : 3;
  return shapeAt(attacker, four, direction) >= CLOSED_FOUR && shapeAt(attacker, cell, direction) >= CLOSED_FOUR;
}

const candidates = changetype<StaticArray<i32>>(memory.data(512 * 4));

/** Adds every point that could stop all of the attacker's winning fours at once. */
export function addDefences(cells: CellSet, attacker: i32): void {
  let count = 0;
  for (let y = WALL; y < WALL + size; y++) {
    for (let row = inline.always(threatsInRow(attacker, y, FOUR)); row; row &= row - 1) {
      candidates[count++] = (y << 5) | ctz(row);
    }
  }
  for (let i = 0; i < count; i++) {
    let stopsAll = true;
    for (let j = 0; j < count && stopsAll; j++) {
      if (threatsAt(attacker, candidates[j]) & WINNING_FOUR) stopsAll = spoils(attacker, candidates[i], candidates[j]);
    }
    if (stopsAll) cells.add(candidates[i]);
  }
}

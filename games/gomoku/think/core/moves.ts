// Which moves a position calls for, and in which order. Each ply of a search has its own list.
import { cellAt, CELLS, MAX_STONES, occupied, size, stoneCell, stoneCount, WALL } from './board';
import { CellSet } from './cell-set';
import { prepareRanks, rankOf } from './network';
import { FIVE, FOUR, SUSPECT, WINNING_FOUR } from './shapes';
import { addDefences, addThreats, hasFouls, isForbidden, nextThreat, threatsInRow } from './threats';

export const MAX_PLY = 120;

const sets = memory.data((MAX_PLY + 1) * 128, 16);
/** By ply: each move's cell, with its rank above bit 10. */
const lists = changetype<StaticArray<i32>>(memory.data((MAX_PLY + 1) * MAX_STONES * 4, 16));
const NO_MOVE = i32.MIN_VALUE;

/** By colour and cell: what the search has learned, to add to the network's rank. */
const history = changetype<StaticArray<i32>>(memory.data(2 * CELLS * 4));
const MAX_HISTORY = 256;

export function clearHistory(): void {
  memory.fill(changetype<usize>(history), 0, 2 * CELLS * 4);
}

export function adjustHistory(colour: i32, cell: i32, bonus: i32): void {
  const at = (colour << 10) + cell;
  history[at] += bonus - (history[at] * abs(bonus)) / MAX_HISTORY;
}

/** The cells that `listMoves` will list. */
export function candidatesAt(ply: i32): CellSet {
  return CellSet.at(sets, ply);
}

function emptiesInRow(y: i32): i32 {
  return (((1 << size) - 1) << WALL) & ~occupied[y];
}

/** Points within two of a stone, or three along a line. On an empty board, the centre. */
function addNearPoints(cells: CellSet): void {
  if (stoneCount === 0) cells.add(cellAt(size >> 1, (size - 1) >> 1));
  for (let y = WALL; y < WALL + size; y++) {
    const close = occupied[y - 2] | occupied[y - 1] | occupied[y] | occupied[y + 1] | occupied[y + 2];
    const third = occupied[y - 3] | occupied[y] | occupied[y + 3];
    const square = close | (close << 1) | (close << 2) | (close >> 1) | (close >> 2);
    cells.addRow(y, (square | third | (third << 3) | (third >> 3)) & emptiesInRow(y));
  }
}

/** Under threat only the defences and own fours, as every other move loses; otherwise the points near a stone. */
export function chooseCandidates(colour: i32, own: i32, opposing: i32, ply: i32): void {
  const cells = candidatesAt(ply);
  cells.clear();
  if (own & FIVE) {
    cells.add(nextThreat(colour, FIVE));
  } else if (opposing & FIVE) {
    addThreats(cells, colour ^ 1, FIVE);
  } else if (opposing & WINNING_FOUR) {
    addDefences(cells, colour ^ 1);
    addThreats(cells, colour, FOUR);
  } else {
    addNearPoints(cells);
  }
}

/** Replaces the candidates by all the other empty points. */
export function chooseOtherPoints(ply: i32): void {
  const cells = candidatesAt(ply);
  for (let y = WALL; y < WALL + size; y++) cells.setRow(y, emptiesInRow(y) & ~cells.row(y));
}

function withoutFouls(colour: i32, y: i32, row: i32): i32 {
  for (let suspects = row & threatsInRow(colour, y, SUSPECT); suspects; suspects &= suspects - 1) {
    if (isForbidden(colour, (y << 5) | ctz(suspects))) row ^= suspects & -suspects;
  }
  return row;
}

/** Lists the legal candidates, and returns how many there are. The position must be the one evaluated last. */
export function listMoves(colour: i32, ply: i32): i32 {
  const cells = candidatesAt(ply);
  const last = stoneCell(stoneCount - 1);
  const beforeLast = stoneCell(stoneCount - 2);
  const first = ply * MAX_STONES;
  let end = first;
  prepareRanks(colour);
  for (let y = WALL; y < WALL + size; y++) {
    for (let row = hasFouls(colour) ? withoutFouls(colour, y, cells.row(y)) : cells.row(y); row; row &= row - 1) {
      const cell = (y << 5) | ctz(row);
      lists[end++] = ((inline.always(rankOf(cell, last, beforeLast)) + history[(colour << 10) + cell]) << 10) | cell;
    }
  }
  v128.store(changetype<usize>(lists) + usize(end << 2), i32x4.splat(NO_MOVE));
  return end - first;
}

/** The best listed move that ranks below `previous`, as its cell with its rank above bit 10. */
export function moveAfter(ply: i32, count: i32, previous: i32): i32 {
  const start = changetype<usize>(lists) + usize(ply * MAX_STONES * 4);
  const limit = i32x4.splat(previous);
  const none = i32x4.splat(NO_MOVE);
  let best = none;
  for (let at = start; at < start + usize(count << 2); at += 16) {
    const moves = v128.load(at);
    best = i32x4.max_s(best, v128.bitselect(moves, none, i32x4.lt_s(moves, limit)));
  }
  best = i32x4.max_s(best, i32x4.shuffle(best, best, 2, 3, 0, 1));
  return max(i32x4.extract_lane(best, 0), i32x4.extract_lane(best, 1));
}

/** Ranks above every move, so that `moveAfter` gives the best. */
export const BEFORE_FIRST = i32.MAX_VALUE;

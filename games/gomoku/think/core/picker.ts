// Hands the search its moves one at a time, and does no work for those that a cut-off makes needless.
import { CellSet } from './cell-set';
import { threatByFours } from './fours';
import {
  BEFORE_FIRST,
  candidatesAt,
  chooseCandidates,
  chooseOtherPoints,
  listMoves,
  MAX_PLY,
  moveAfter,
} from './moves';
import { evaluate } from './network';
import { FIVE, WINNING_FOUR } from './shapes';
import { isForbidden, threatsOnBoard } from './threats';

const PICKER_BYTES = 64;
const pickers = memory.data((MAX_PLY + 1) * PICKER_BYTES, 16);
const defenceSets = memory.data((MAX_PLY + 1) * 128, 16);

const NOT_LISTED = -1;

@unmanaged
export class Picker {
  /** Whether the opponent threatens a five or a winning four. */
  isDefending: bool = false;
  /** The plies in which the opponent wins after any move that is left out, or 0 if no threat is known. */
  threat: i32 = 0;
  /** How far the last move ranks below the best that has not lost. */
  gap: i32 = 0;

  private colour: i32 = 0;
  private ply: i32 = 0;
  private favourite: i32 = 0;
  private hasGivenFavourite: bool = false;
  private hasSoughtThreat: bool = false;
  private hasFarPoints: bool = false;
  private count: i32 = 0;
  private taken: i32 = 0;
  private move: i32 = 0;
  private bestRank: i32 = 0;

  /** The first move is `hinted` or else `killer`, if it is a candidate here. */
  static start(colour: i32, ply: i32, hinted: i32, killer: i32): Picker {
    const picker = changetype<Picker>(pickers + usize(ply * PICKER_BYTES));
    const opposing = threatsOnBoard(colour ^ 1);
    chooseCandidates(colour, threatsOnBoard(colour), opposing, ply);
    picker.colour = colour;
    picker.ply = ply;
    picker.threat = opposing & FIVE ? 1 : opposing & WINNING_FOUR ? 3 : 0;
    picker.isDefending = picker.threat > 0;
    picker.hasSoughtThreat = picker.isDefending;
    picker.hasFarPoints = !picker.isDefending;
    picker.favourite = picker.isPlayable(hinted) ? hinted : picker.isPlayable(killer) ? killer : 0;
    picker.hasGivenFavourite = picker.favourite === 0;
    picker.count = NOT_LISTED;
    picker.gap = 0;
    return picker;
  }

  /** The next cell, or 0. While all moves have lost, the far points follow the near: a proof must refute them too. */
  next(allHaveLost: bool): i32 {
    if (!this.hasGivenFavourite) {
      this.hasGivenFavourite = true;
      return this.favourite;
    }
    if (this.count === NOT_LISTED) this.list();
    const cell = this.nextListed(allHaveLost);
    if (cell || !allHaveLost || !this.hasFarPoints) return cell;
    this.hasFarPoints = false;
    chooseOtherPoints(this.ply);
    this.list();
    return this.nextListed(allHaveLost);
  }

  /** A move that loses hints at a threat. If there is one, the moves that ignore it are left out from now on. */
  noteLoss(): void {
    if (this.hasSoughtThreat) return;
    this.hasSoughtThreat = true;
    this.threat = threatByFours(this.colour ^ 1, CellSet.at(defenceSets, this.ply));
  }

  private isPlayable(cell: i32): bool {
    return candidatesAt(this.ply).has(cell) && !isForbidden(this.colour, cell);
  }

  private list(): void {
    evaluate(this.colour);
    this.count = listMoves(this.colour, this.ply);
    this.taken = 0;
    this.move = BEFORE_FIRST;
  }

  private nextListed(allHaveLost: bool): i32 {
    const isFiltered = this.threat > 0 && !this.isDefending;
    while (this.taken < this.count) {
      this.move = moveAfter(this.ply, this.count, this.move);
      const cell = this.move & 1023;
      const rank = this.move >> 10;
      if (this.taken++ === 0 || allHaveLost) this.bestRank = rank;
      if (cell === this.favourite || (isFiltered && !CellSet.at(defenceSets, this.ply).has(cell))) continue;
      this.gap = this.bestRank - rank;
      return cell;
    }
    return 0;
  }
}

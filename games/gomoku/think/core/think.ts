// Iterative deepening, with a share of the nodes given to the search by threes.
import { contentOf, play, threatsAt } from './board';
import { isStopped, nodes, startBudget } from './budget';
import { firstFour, winByFours } from './fours';
import {
  BEFORE_FIRST,
  chooseCandidates,
  chooseOtherPoints,
  clearHistory,
  listMoves,
  MAX_PLY,
  moveAfter,
} from './moves';
import { evaluate, takeBack } from './network';
import { rootMove, rootScore, searchMoves, setRootResult, startSearch } from './search';
import { PLY } from './selectivity';
import { DOUBLE_THREE, FIVE, FOUR_THREE, WINNING_FOUR } from './shapes';
import { ageTable, keyOf, probe, PROVED, WIN } from './table';
import { isForbidden, nextThreat, plainWin, threatsOnBoard } from './threats';
import { firstThreat, ranOutOfNodes, winByThrees } from './threes';

const WINDOW = 28;
/** The search by threes gets nodes in this proportion to the main search. */
const THREES_PERCENT = 10;
const MAX_EFFORT = 40;
const TRACING_NODES = 120;

/** The last depth that was searched to its end. */
export let depthReached = 0;
let effort = 0;

/** Lists the moves worth a look at ply 0; in a lost position, any that are legal. Returns how many. */
export function listRootMoves(colour: i32): i32 {
  clearHistory();
  evaluate(colour);
  chooseCandidates(colour, threatsOnBoard(colour), threatsOnBoard(colour ^ 1), 0);
  const count = listMoves(colour, 0);
  if (count > 0) return count;
  chooseOtherPoints(0);
  return listMoves(colour, 0);
}

function searchToDepth(colour: i32, depth: i32): void {
  const expected = rootScore;
  // Once there is a win, only a shorter one is of interest.
  if (expected >= PROVED) {
    searchMoves(colour, expected, WIN, depth * PLY, 0, 0);
    return;
  }
  let window = WINDOW;
  const isOpen = depth < 4 || expected <= -PROVED;
  let alpha = isOpen ? -WIN : expected - window;
  let beta = isOpen ? WIN : expected + window;
  while (true) {
    const score = searchMoves(colour, alpha, beta, depth * PLY, 0, 0);
    if (isStopped) return;
    window *= 3;
    const isWide = abs(score) >= PROVED || window > 2000;
    if (score <= alpha && alpha > -WIN) alpha = isWide ? -WIN : score - window;
    else if (score >= beta && score < PROVED) beta = isWide ? WIN : score + window;
    else return setRootResult(rootMove, score);
  }
}

function searchByThrees(colour: i32, share: i64): void {
  const end = nodes + share;
  for (; effort <= MAX_EFFORT; effort++) {
    const plies = winByThrees(colour, effort, end - nodes);
    if (plies) return setRootResult(firstThreat, WIN - plies);
    if (ranOutOfNodes()) return;
  }
}

/**
 * Leaves the best move in `rootMove`, or 0 if there is no legal one. A player `inHaste` stops as soon as the move
 * is clear; otherwise the search goes on for the score, and for the shortest win.
 */
export function think(colour: i32, maxNodes: f64, maxDepth: i32, inHaste: bool, error: i32, seed: i32): void {
  startBudget(i64(maxNodes));
  startSearch(error, seed);
  ageTable();
  depthReached = 0;
  effort = 0;
  const count = listRootMoves(colour);
  setRootResult(count > 0 ? moveAfter(0, count, BEFORE_FIRST) & 1023 : 0, evaluate(colour));
  if (threatsOnBoard(colour) & FIVE) return setRootResult(rootMove, WIN - 1);
  if (count === 0 || (count === 1 && inHaste)) return;

  let provedDepths = 0;
  for (let depth = 1; depth <= min(maxDepth, MAX_PLY / 2); depth++) {
    const before = nodes;
    searchToDepth(colour, depth);
    if (isStopped) return;
    depthReached = depth;
    if (abs(rootScore) >= PROVED) {
      const plies = WIN - abs(rootScore);
      if (plies <= 4 || ++provedDepths > (inHaste ? 1 : plies + 4)) return;
    } else if (depth >= 4) {
      searchByThrees(colour, ((nodes - before) * THREES_PERCENT) / 100);
    }
  }
}

/** After a `think` that has proved nothing, spends the rest of its budget on the search by threes alone. */
export function seekForcedWin(colour: i32, maxNodes: f64): void {
  if (abs(rootScore) >= PROVED || isStopped) return;
  searchByThrees(colour, i64(maxNodes) - nodes);
}

function expectedMove(colour: i32): i32 {
  const own = threatsOnBoard(colour);
  const opposing = threatsOnBoard(colour ^ 1);
  if (own & FIVE) return nextThreat(colour, FIVE);
  if (opposing & FIVE) return nextThreat(colour ^ 1, FIVE);
  if (own & WINNING_FOUR) return nextThreat(colour, WINNING_FOUR);
  if (plainWin(colour, own, opposing)) return nextThreat(colour, FOUR_THREE | DOUBLE_THREE);
  const entry = probe(keyOf(colour));
  if (entry.key === keyOf(colour) && entry.move) return entry.move;
  if (winByFours(colour)) return firstFour;
  return nextThreat(colour ^ 1, WINNING_FOUR);
}

export const line = changetype<StaticArray<i32>>(memory.data(MAX_PLY * 4));

/** Fills `line` with the play that the last search expects, as far as it is known. Returns its length. */
export function traceLine(colour: i32): i32 {
  let length = 0;
  let cell = rootMove;
  startBudget(TRACING_NODES);
  const limit = abs(rootScore) >= PROVED ? WIN - abs(rootScore) : max(1, 2 * depthReached);
  while (cell && contentOf(cell) === 0 && !isForbidden(colour, cell) && length < min(limit, MAX_PLY)) {
    const ends = (threatsAt(colour, cell) & FIVE) !== 0;
    play(colour, cell);
    line[length++] = cell;
    colour ^= 1;
    cell = ends ? 0 : expectedMove(colour);
  }
  for (let i = 0; i < length; i++) takeBack();
  return length;
}

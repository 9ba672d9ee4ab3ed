// Alpha-beta with null windows. Nothing is pruned or reduced at a node until one of its moves is known not to lose,
// so a score beyond PROVED is a proof.
import { hash, play, scramble, size, stoneCount, threatsAt } from './board';
import { countNode, isStopped } from './budget';
import { firstFour, winByFours } from './fours';
import { adjustHistory, MAX_PLY } from './moves';
import { evaluate, takeBack } from './network';
import { Picker } from './picker';
import { FIVE, FOUR, THREE, USEFUL_FOUR, WINNING_FOUR } from './shapes';
import { EXACT, keyOf, LOWER_BOUND, probe, PROVED, remember, UPPER_BOUND, WIN } from './table';
import { plainWin, savingBlock, threatsOnBoard } from './threats';

/** Depths count in sixteenths of a ply. */
export const PLY = 16;

/** An answer to a three costs less than a ply, and the block of a four costs nothing. */
const DEFENCE_COST = 9;
const FUTILITY_BASE = -27;
const FUTILITY_DEFENDING = 206;
const LEAF_DEFENCE = 15;
const FOUR_COST = -2;
const THREE_COST = -2;
const UNHINTED_COST = 10;
const HISTORY_GAIN = 17;
const HISTORY_LOSS = 8;
const PV_BONUS = 11;
const BASE_REDUCTION = -6;
const DEFENDING_REDUCTION = -5;
const FUTILITY_PER_PLY = 75;
const RAZOR_BASE = 168;
const RAZOR_PER_PLY = 146;
const MOVES_BASE = 48;
const MOVES_PER_PLY = 22;
/** Moves that rank this far below the best are pruned. */
const GAP_BASE = 145;
const GAP_PER_PLY = 171;
/** A move is searched less deep by this much for each 1000 that it ranks below the best. */
const GAP_REDUCTION = 53;
const LATE_REDUCTION = 26;
const SINGULAR_DEPTH = 89;
const SINGULAR_MARGIN_PER_PLY = 20;

/** The best move so far at the root, and its score. */
export let rootMove = 0;
export let rootScore = 0;

let misjudgement = 0;
let misjudgementSeed: u64 = 0;

/** By ply: the move that last won there. It is likely to refute the next try too. */
const killers = changetype<StaticArray<i32>>(memory.data((MAX_PLY + 1) * 4));
const logarithms = changetype<StaticArray<f32>>(memory.data(512 * 4));
for (let i = 1; i < 512; i++) logarithms[i] = Mathf.log(f32(i));

/** `error` is the most by which each position is misjudged, for the weaker levels. */
export function startSearch(error: i32, seed: i32): void {
  misjudgement = error;
  misjudgementSeed = scramble(seed);
  memory.fill(changetype<usize>(killers), 0, (MAX_PLY + 1) * 4);
}

export function setRootResult(move: i32, score: i32): void {
  rootMove = move;
  rootScore = score;
}

function judge(colour: i32): i32 {
  if (!misjudgement) return evaluate(colour);
  return evaluate(colour) + i32(scramble(hash ^ misjudgementSeed) % u64(2 * misjudgement + 1)) - misjudgement;
}

function scoreMove(colour: i32, cell: i32, alpha: i32, beta: i32, depth: i32, ply: i32): i32 {
  play(colour, cell);
  const score = -search(colour ^ 1, -beta, -alpha, depth, ply + 1);
  takeBack();
  return score;
}

/** Settles the position without trying its moves, where a threat, the table or the evaluation allows. */
function search(colour: i32, alpha: i32, beta: i32, depth: i32, ply: i32): i32 {
  countNode();
  const own = threatsOnBoard(colour);
  const opposing = threatsOnBoard(colour ^ 1);
  if (own & FIVE) return WIN - ply - 1;
  if (stoneCount === size * size || ply >= MAX_PLY || isStopped) return 0;
  if (opposing & FIVE) {
    const block = savingBlock(colour ^ 1);
    return block ? scoreMove(colour, block, alpha, beta, depth, ply) : ply + 2 - WIN;
  }
  const plain = plainWin(colour, own, opposing);
  if (plain) return WIN - ply - plain;
  // Neither side can now do better than a win that is already known.
  if (WIN - ply - 3 <= alpha) return WIN - ply - 3;
  if (ply + 4 - WIN >= beta) return ply + 4 - WIN;

  const key = keyOf(colour);
  const entry = probe(key);
  const isKnown = entry.key === key;
  const isNullWindow = beta - alpha === 1;
  if (isKnown) {
    const score = entry.score(ply);
    const isDeepEnough = isNullWindow && entry.depth >= depth;
    if (entry.bound & LOWER_BOUND && score >= beta && (isDeepEnough || score >= PROVED)) return score;
    if (entry.bound & UPPER_BOUND && score <= alpha && (isDeepEnough || score <= -PROVED)) return score;
  }

  const standing = judge(colour);
  const isDefending = (opposing & WINNING_FOUR) !== 0;
  const isLeaf = depth <= (isDefending ? -LEAF_DEFENCE : 0);
  if (isLeaf && standing >= beta) return standing;
  const margin = (isDefending ? FUTILITY_DEFENDING : FUTILITY_BASE) + (FUTILITY_PER_PLY * depth) / PLY;
  if (isNullWindow && beta > -PROVED && standing - max(margin, 0) >= beta) return standing;

  if (!isKnown && own & USEFUL_FOUR) {
    const plies = winByFours(colour);
    if (plies) {
      remember(key, firstFour, WIN - ply - plies, LOWER_BOUND, depth, ply);
      if (isLeaf || WIN - ply - plies >= beta || abs(alpha) < PROVED) return WIN - ply - plies;
    }
  }
  if (isLeaf) return isKnown && entry.bound & LOWER_BOUND ? max(standing, entry.score(ply)) : standing;
  if (isNullWindow && alpha < PROVED && standing + RAZOR_BASE + (RAZOR_PER_PLY * depth) / PLY <= alpha) return standing;

  return searchMoves(colour, alpha, beta, depth, ply, 0);
}

/** Whether the table's move is so much better than the others that it deserves a deeper look. */
function isSingular(colour: i32, depth: i32, ply: i32): bool {
  const key = keyOf(colour);
  const entry = probe(key);
  if (entry.key !== key || !entry.move || !(entry.bound & LOWER_BOUND) || entry.depth < depth - 3 * PLY) return false;
  if (abs(entry.score(ply)) >= PROVED) return false;
  const bar = entry.score(ply) - (SINGULAR_MARGIN_PER_PLY * depth) / PLY;
  return searchMoves(colour, bar - 1, bar, depth >> 1, ply, entry.move) < bar;
}

function reductionFor(picker: Picker, tried: i32, depth: i32, isNullWindow: bool): i32 {
  const lateness = logarithms[max(depth, 0) / PLY + 1] * logarithms[tried];
  const base = (picker.isDefending ? DEFENDING_REDUCTION : BASE_REDUCTION) - (isNullWindow ? 0 : PV_BONUS);
  return base + i32(f32(LATE_REDUCTION) * 0.16 * lateness) + (picker.gap * GAP_REDUCTION) / 1000;
}

/** A move after the first must beat alpha in a cheap search before it gets a full one. */
function scoreLateMove(colour: i32, cell: i32, alpha: i32, beta: i32, depth: i32, reduction: i32, ply: i32): i32 {
  const reduced = min(depth, max(depth - reduction, 0));
  let score = scoreMove(colour, cell, alpha, alpha + 1, reduced, ply);
  if (score > alpha && reduced < depth) score = scoreMove(colour, cell, alpha, alpha + 1, depth, ply);
  return score > alpha && score < beta ? scoreMove(colour, cell, alpha, beta, depth, ply) : score;
}

/** Tries the moves of a position, other than `excluded`. At ply 0 it keeps the best in `rootMove`. */
export function searchMoves(colour: i32, alpha: i32, beta: i32, depth: i32, ply: i32, excluded: i32): i32 {
  const isNullWindow = beta - alpha === 1;
  const key = keyOf(colour);
  const hinted = ply === 0 ? rootMove : probe(key).key === key ? i32(probe(key).move) : 0;
  const extension = ply > 0 && !excluded && depth >= SINGULAR_DEPTH && isSingular(colour, depth, ply) ? PLY : 0;
  const picker = Picker.start(colour, ply, hinted, killers[ply]);
  const usualDepth =
    depth - (picker.isDefending ? DEFENCE_COST : PLY) - (hinted || depth < 3 * PLY ? 0 : UNHINTED_COST);
  const maxMoves = ply === 0 ? WIN : (MOVES_BASE + (MOVES_PER_PLY * depth) / PLY) / 16;
  const maxGap = ply === 0 ? WIN : GAP_BASE + (GAP_PER_PLY * depth) / PLY;

  let best = -WIN;
  let bestMove = 0;
  let bound = UPPER_BOUND;
  let tried = 0;
  while (best <= -PROVED || tried < maxMoves) {
    const allHaveLost = best <= -PROVED;
    const cell = picker.next(allHaveLost);
    if (!cell || (!allHaveLost && picker.gap > maxGap)) break;
    if (cell === excluded) continue;

    tried = allHaveLost ? 1 : tried + 1;
    const made = threatsAt(colour, cell);
    const nextDepth = usualDepth - (made & FOUR ? FOUR_COST : made & THREE ? THREE_COST : 0);
    const reduction = allHaveLost ? 0 : reductionFor(picker, tried, depth, isNullWindow);
    const score =
      best === -WIN
        ? scoreMove(colour, cell, alpha, beta, nextDepth + (cell === hinted ? extension : 0), ply)
        : scoreLateMove(colour, cell, alpha, beta, nextDepth, reduction, ply);
    if (isStopped) return 0;

    best = max(best, score);
    if (score <= -PROVED) picker.noteLoss();
    if (score <= alpha) {
      adjustHistory(colour, cell, -min((max(depth, 0) * HISTORY_LOSS) >> 6, 64));
      continue;
    }
    bestMove = cell;
    alpha = score;
    bound = score >= beta ? LOWER_BOUND : EXACT;
    if (ply === 0) setRootResult(cell, score);
    if (score >= PROVED) killers[ply] = cell;
    if (score >= beta) {
      adjustHistory(colour, cell, min((max(depth, 0) * HISTORY_GAIN) >> 6, 64));
      break;
    }
  }

  if (picker.threat) best = max(best, ply + 1 + picker.threat - WIN);
  if (excluded) return best;
  // Black has only forbidden points left.
  if (best === -WIN) return 0;
  remember(key, bestMove, best, bound, depth, ply);
  return best;
}

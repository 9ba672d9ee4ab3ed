// Alpha-beta with null windows. Nothing is pruned or reduced at a node until one of its moves is known not to lose,
// so a score beyond PROVED is a proof.
import { hash, play, scramble, size, stoneCount, threatsAt } from './board';
import { countNode, isStopped } from './budget';
import { firstFour, winByFours } from './fours';
import { adjustHistory, MAX_PLY } from './moves';
import { evaluate, MAX_EVALUATION, takeBack } from './network';
import { Picker } from './picker';
import {
  depthAfterMove,
  futilityMargin,
  historyBonus,
  isPastHorizon,
  mayBeSingular,
  mostMoves,
  PLY,
  razorMargin,
  reductionFor,
  singularMargin,
  widestGap,
} from './selectivity';
import { FIVE, FOUR, THREE, USEFUL_FOUR, WINNING_FOUR } from './shapes';
import { Entry, EXACT, keyOf, LOWER_BOUND, probe, PROVED, remember, UPPER_BOUND, WIN } from './table';
import { plainWin, savingBlock, threatsOnBoard } from './threats';

/** The best move so far at the root, and its score. */
export let rootMove = 0;
export let rootScore = 0;

let misjudgement = 0;
let misjudgementSeed: u64 = 0;

/** By ply: the move that last won there. It is likely to refute the next try too. */
const killers = changetype<StaticArray<i32>>(memory.data((MAX_PLY + 1) * 4));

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

/** What an earlier search found is a better guess than the network's. */
function refine(score: i32, entry: Entry, ply: i32): i32 {
  const found = entry.score(ply);
  return entry.bound & (found > score ? LOWER_BOUND : UPPER_BOUND) ? found : score;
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

  const standing = isKnown ? refine(judge(colour), entry, ply) : judge(colour);
  const isDefending = (opposing & WINNING_FOUR) !== 0;
  const isLeaf = isPastHorizon(depth, isDefending);
  if (isLeaf && standing >= beta) return standing;
  if (isNullWindow && beta > -PROVED && standing - futilityMargin(depth, isDefending) >= beta) return standing;

  if (!isKnown && own & USEFUL_FOUR) {
    const plies = winByFours(colour);
    if (plies) {
      remember(key, firstFour, WIN - ply - plies, LOWER_BOUND, depth, ply);
      // With a result already proved elsewhere, the question is whether this win is the shortest.
      if (isLeaf || WIN - ply - plies >= beta || abs(alpha) < PROVED) return WIN - ply - plies;
    }
  }
  if (isLeaf) return standing;
  if (isNullWindow && alpha < PROVED && standing + razorMargin(depth) <= alpha) return standing;

  return searchMoves(colour, alpha, beta, depth, ply, 0);
}

/** Whether the table's move is so much better than the others that it deserves a deeper look. */
function isSingular(colour: i32, depth: i32, ply: i32): bool {
  const key = keyOf(colour);
  const entry = probe(key);
  if (entry.key !== key || !entry.move || !(entry.bound & LOWER_BOUND)) return false;
  if (!mayBeSingular(depth, entry.depth) || abs(entry.score(ply)) >= PROVED) return false;
  const bar = entry.score(ply) - singularMargin(depth);
  return searchMoves(colour, bar - 1, bar, depth >> 1, ply, entry.move) < bar;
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
  const isMainLine = beta - alpha > 1;
  const key = keyOf(colour);
  const hinted = ply === 0 ? rootMove : probe(key).key === key ? i32(probe(key).move) : 0;
  const extension = ply > 0 && !excluded && isSingular(colour, depth, ply) ? PLY : 0;
  const picker = Picker.start(colour, ply, hinted, killers[ply]);
  const maxMoves = ply === 0 ? i32.MAX_VALUE : mostMoves(depth);
  const maxGap = ply === 0 ? i32.MAX_VALUE : widestGap(depth);

  let best = -WIN;
  let bestMove = 0;
  let bound = UPPER_BOUND;
  let tried = 0;
  while (best <= -PROVED || tried < maxMoves) {
    const allHaveLost = best <= -PROVED;
    const cell = picker.next(allHaveLost);
    if (!cell || (!allHaveLost && picker.gap > maxGap)) break;
    if (cell === excluded) continue;

    // Should the time run out now, a move that may lose is better than one that does.
    if (ply === 0 && allHaveLost && best > -WIN && rootScore > -PROVED) setRootResult(cell, -MAX_EVALUATION);

    tried = allHaveLost ? 1 : tried + 1;
    const makesThree = (threatsAt(colour, cell) & (THREE | FOUR)) === THREE;
    const nextDepth = depthAfterMove(depth, picker.isDefending, makesThree, hinted !== 0);
    const reduction = allHaveLost ? 0 : reductionFor(depth, tried, picker.gap, isMainLine);
    const score =
      best === -WIN
        ? scoreMove(colour, cell, alpha, beta, nextDepth + (cell === hinted ? extension : 0), ply)
        : scoreLateMove(colour, cell, alpha, beta, nextDepth, reduction, ply);
    if (isStopped) return 0;

    best = max(best, score);
    if (score <= -PROVED) picker.noteLoss();
    if (score <= alpha) {
      adjustHistory(colour, cell, historyBonus(depth, false));
      continue;
    }
    bestMove = cell;
    alpha = score;
    bound = score >= beta ? LOWER_BOUND : EXACT;
    if (ply === 0 && score > -PROVED) setRootResult(cell, score);
    if (score >= PROVED) killers[ply] = cell;
    if (score >= beta) {
      adjustHistory(colour, cell, historyBonus(depth, true));
      break;
    }
  }

  if (picker.threat) best = max(best, ply + 1 + picker.threat - WIN);
  if (ply === 0 && bestMove) setRootResult(bestMove, best);
  if (excluded) return best;
  // Black has only forbidden points left.
  if (best === -WIN) return 0;
  remember(key, bestMove, best, bound, depth, ply);
  return best;
}

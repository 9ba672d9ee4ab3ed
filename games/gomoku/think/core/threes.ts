// Forced wins by threes: the attacker must always threaten a win by fours, and the defender tries every answer.
import { play } from './board';
import { countNode, isStopped, nodes } from './budget';
import { firstFour, threatByFours, winByFours } from './fours';
import { BEFORE_FIRST, candidatesAt, chooseCandidates, listMoves, MAX_PLY, moveAfter } from './moves';
import { evaluate, takeBack } from './network';
import { FIVE, FOUR, THREE, WINNING_FOUR } from './shapes';
import { keyOf, LOWER_BOUND, probe, PROVED, remember, UPPER_BOUND, WIN } from './table';
import { addThreats, plainWin, savingBlock, threatsOnBoard } from './threats';

const FAILURES = 1;
/** A threat costs one unit of effort, and one more for each time that it ranks this much below the best. */
const RANK_PER_EFFORT = 300;

/** The first move of the win that was found last. */
export let firstThreat = 0;
let lastNode: i64 = 0;

/** The plies to the attacker's five, or 0 if none was found within the effort and about this many nodes. */
export function winByThrees(attacker: i32, effort: i32, maxNodes: i64): i32 {
  lastNode = nodes + maxNodes;
  return attack(attacker, effort, 0);
}

export function ranOutOfNodes(): bool {
  return isStopped || nodes > lastNode;
}

function attack(attacker: i32, effort: i32, ply: i32): i32 {
  countNode();
  const own = threatsOnBoard(attacker);
  const opposing = threatsOnBoard(attacker ^ 1);
  if (own & FIVE) return 1;
  if (ply >= MAX_PLY - 1) return 0;
  if (opposing & FIVE) {
    const block = savingBlock(attacker ^ 1);
    return block ? tryThreat(attacker, block, effort, ply) : 0;
  }
  const plain = ply > 0 ? plainWin(attacker, own, opposing) : 0;
  if (plain) return plain;

  const key = keyOf(attacker);
  const known = probe(key);
  if (known.key === key && known.bound & LOWER_BOUND && known.score(0) >= PROVED) {
    firstThreat = known.move;
    return WIN - known.score(0);
  }
  const failureKey = keyOf(attacker, FAILURES);
  const failure = probe(failureKey);
  const hasFailed = failure.key === failureKey;
  if (hasFailed && failure.depth >= effort) return 0;

  let plies = hasFailed ? 0 : winByFours(attacker);
  if (plies) firstThreat = firstFour;
  else if (effort > 0) plies = tryThreats(attacker, own, opposing, effort, ply);

  if (plies) remember(key, firstThreat, WIN - plies, LOWER_BOUND, effort, 0);
  else if (!ranOutOfNodes()) remember(failureKey, 0, 0, UPPER_BOUND, effort, 0);
  return plies;
}

function tryThreats(attacker: i32, own: i32, opposing: i32, effort: i32, ply: i32): i32 {
  if (opposing & WINNING_FOUR) {
    chooseCandidates(attacker, own, opposing, ply);
  } else {
    candidatesAt(ply).clear();
    addThreats(candidatesAt(ply), attacker, THREE | FOUR);
  }
  evaluate(attacker);
  const count = listMoves(attacker, ply);
  const bestRank = moveAfter(ply, count, BEFORE_FIRST) >> 10;
  for (let i = 0, move = BEFORE_FIRST; i < count && !ranOutOfNodes(); i++) {
    move = moveAfter(ply, count, move);
    const left = effort - 1 - (bestRank - (move >> 10)) / RANK_PER_EFFORT;
    if (left < 0) break;
    const plies = tryThreat(attacker, move & 1023, left, ply);
    if (plies) return plies;
  }
  return 0;
}

function tryThreat(attacker: i32, cell: i32, effort: i32, ply: i32): i32 {
  play(attacker, cell);
  const plies = defend(attacker, effort, ply + 1);
  takeBack();
  firstThreat = cell;
  return plies ? plies + 1 : 0;
}

/** The plies to the attacker's five against the longest defence, or 0 if one holds. */
function defend(attacker: i32, effort: i32, ply: i32): i32 {
  countNode();
  const defender = attacker ^ 1;
  const own = threatsOnBoard(defender);
  const opposing = threatsOnBoard(attacker);
  if (own & FIVE) return 0;
  if (opposing & FIVE) {
    const block = savingBlock(attacker);
    return block ? tryDefence(attacker, block, effort, ply) : 2;
  }
  const threat = threatByFours(attacker, candidatesAt(ply));
  if (!threat || own & WINNING_FOUR) return 0;

  evaluate(defender);
  const count = listMoves(defender, ply);
  let longest = threat + 1;
  let longestDefence = 0;
  for (let i = 0, move = BEFORE_FIRST; i < count; i++) {
    move = moveAfter(ply, count, move);
    const plies = ranOutOfNodes() ? 0 : tryDefence(attacker, move & 1023, effort, ply);
    if (!plies) return 0;
    if (plies >= longest) longestDefence = move & 1023;
    longest = max(longest, plies);
  }
  remember(keyOf(defender), longestDefence, longest - WIN, UPPER_BOUND, effort, 0);
  return longest;
}

function tryDefence(attacker: i32, cell: i32, effort: i32, ply: i32): i32 {
  play(attacker ^ 1, cell);
  const plies = attack(attacker, effort, ply + 1);
  takeBack();
  return plies ? plies + 1 : 0;
}

// Forced wins by continuous fours, in which every reply is the only one.
import { play, threatsAt } from './board';
import { countNode, isStopped } from './budget';
import { CellSet } from './cell-set';
import { takeBack } from './network';
import { FIVE, FOUR, FOUR_THREE, SUSPECT, USEFUL_FOUR, WINNING_FOUR } from './shapes';
import { addDefences, addThreats, hasFouls, isForbidden, nextThreat, threatsOnBoard } from './threats';

/** Keeps a board full of idle fours from swallowing the search. */
const MAX_FOURS_TRIED = 30;

/** The first move of the win that was found last. */
export let firstFour = 0;

let triesLeft = 0;
let isMapping = false;
let defences = changetype<CellSet>(0);

/** The plies to the attacker's five, or 0 if no win was found. The attacker is to move, and has no five to make. */
export function winByFours(attacker: i32): i32 {
  triesLeft = MAX_FOURS_TRIED;
  return attack(attacker, 0);
}

/**
 * What the attacker would do if the defender passed: as `winByFours`. After a win, `cells` holds every move that
 * could spoil it: the points that it uses, and those that would give the defender a four along the way.
 */
export function threatByFours(attacker: i32, cells: CellSet): i32 {
  cells.clear();
  defences = cells;
  isMapping = true;
  const plies = winByFours(attacker);
  isMapping = false;
  return plies;
}

function sharesLine(a: i32, b: i32): bool {
  const dx = abs((a & 31) - (b & 31));
  const dy = abs((a >> 5) - (b >> 5));
  return max(dx, dy) <= 4 && (dx === 0 || dy === 0 || dx === dy);
}

function attack(attacker: i32, previous: i32): i32 {
  const plies = findWin(attacker, previous);
  if (plies && isMapping) addThreats(defences, attacker ^ 1, FOUR);
  return plies;
}

function findWin(attacker: i32, previous: i32): i32 {
  const defender = attacker ^ 1;
  const own = threatsOnBoard(attacker);
  // Black can lose to any four whose block is forbidden.
  const worthTrying = hasFouls(defender) ? FOUR : USEFUL_FOUR;
  if (!(own & worthTrying)) return 0;

  if (threatsOnBoard(defender) & FIVE) {
    const five = nextThreat(defender, FIVE);
    const canCounter = threatsAt(attacker, five) & FOUR && !nextThreat(defender, FIVE, five);
    return canCounter ? tryFour(attacker, five) : 0;
  }
  if (own & WINNING_FOUR) {
    if (isMapping) addDefences(defences, attacker);
    firstFour = nextThreat(attacker, WINNING_FOUR);
    return 3;
  }
  if (own & FOUR_THREE) {
    for (let cell = nextThreat(attacker, FOUR_THREE); cell; cell = nextThreat(attacker, FOUR_THREE, cell)) {
      const plies = tryFour(attacker, cell);
      if (plies) return plies;
    }
  }
  for (let cell = nextThreat(attacker, worthTrying); cell; cell = nextThreat(attacker, worthTrying, cell)) {
    // A four that owes nothing to the previous one could have come first, and is tried in that order.
    if (threatsAt(attacker, cell) & FOUR_THREE || (previous && !sharesLine(cell, previous))) continue;
    const plies = tryFour(attacker, cell);
    if (plies) return plies;
  }
  return 0;
}

function tryFour(attacker: i32, cell: i32): i32 {
  if (isStopped || triesLeft-- <= 0 || threatsAt(attacker, cell) & SUSPECT) return 0;
  countNode();
  play(attacker, cell);
  const block = nextThreat(attacker, FIVE);
  let plies: i32;
  if (nextThreat(attacker, FIVE, block)) {
    plies = 3;
  } else if (isForbidden(attacker ^ 1, block)) {
    // One more black stone, almost anywhere, might make the point legal: such a win has no small set of defences.
    plies = isMapping ? 0 : 3;
  } else {
    play(attacker ^ 1, block);
    const rest = attack(attacker, cell);
    plies = rest ? rest + 2 : 0;
    takeBack();
  }
  if (plies && isMapping) {
    defences.add(cell);
    addThreats(defences, attacker, FIVE);
  }
  takeBack();
  if (plies) firstFour = cell;
  return plies;
}

// How selective the search is. The numbers are tuned together, by self-play: change one only with a match behind it.

/** Depths count in sixteenths of a ply. */
export const PLY = 16;

// What a move costs in depth. The block of a four costs nothing.
const DEFENCE_COST = 10;
const THREAT_DISCOUNT = 4;
/** For a deep position that the table does not know, as its moves will be badly ordered. */
const UNHINTED_COST = 6;
/** A three is answered even this far past the horizon. */
const DEFENCE_OVERRUN = 16;

const FUTILITY_BASE = -35;
const FUTILITY_DEFENDING = 190;
const FUTILITY_PER_PLY = 85;
const RAZOR_BASE = 210;
const RAZOR_PER_PLY = 145;

// In sixteenths of a move.
const MOVES_BASE = 56;
const MOVES_PER_PLY = 27;
const GAP_BASE = 170;
const GAP_PER_PLY = 190;

/** For each 1000 that a move ranks below the best. */
const GAP_REDUCTION = 55;
/** In tenths, times the logarithms of the depth and of the move's place. */
const LATE_REDUCTION = 54;
const MAIN_LINE_BONUS = 18;

const SINGULAR_DEPTH = 104;
const SINGULAR_PER_PLY = 21;

// For each four plies of depth.
const HISTORY_GAIN = 28;
const HISTORY_LOSS = 6;
const MAX_HISTORY_STEP = 64;

const logarithms = changetype<StaticArray<f32>>(memory.data(512 * 4));
for (let i = 1; i < 512; i++) logarithms[i] = Mathf.log(f32(i));

export function isPastHorizon(depth: i32, isDefending: bool): bool {
  return depth <= (isDefending ? -DEFENCE_OVERRUN : 0);
}

export function depthAfterMove(depth: i32, isDefending: bool, makesThree: bool, isHinted: bool): i32 {
  const cost = (isDefending ? DEFENCE_COST : PLY) - (makesThree ? THREAT_DISCOUNT : 0);
  return depth - cost - (isHinted || depth < 3 * PLY ? 0 : UNHINTED_COST);
}

/** A position that stands this far above beta is taken to hold. */
export function futilityMargin(depth: i32, isDefending: bool): i32 {
  return max(0, (isDefending ? FUTILITY_DEFENDING : FUTILITY_BASE) + (FUTILITY_PER_PLY * depth) / PLY);
}

/** A position that stands this far below alpha, with no win by fours, is given up. */
export function razorMargin(depth: i32): i32 {
  return RAZOR_BASE + (RAZOR_PER_PLY * depth) / PLY;
}

export function mostMoves(depth: i32): i32 {
  return (MOVES_BASE + (MOVES_PER_PLY * depth) / PLY) / 16;
}

/** Moves that rank further than this below the best are pruned. */
export function widestGap(depth: i32): i32 {
  return GAP_BASE + (GAP_PER_PLY * depth) / PLY;
}

export function reductionFor(depth: i32, place: i32, gap: i32, isMainLine: bool): i32 {
  const lateness = logarithms[max(depth, 0) / PLY + 1] * logarithms[place];
  return i32(f32(LATE_REDUCTION) * 0.1 * lateness) + (gap * GAP_REDUCTION) / 1000 - (isMainLine ? MAIN_LINE_BONUS : 0);
}

export function mayBeSingular(depth: i32, depthInTable: i32): bool {
  return depth >= SINGULAR_DEPTH && depthInTable >= depth - 3 * PLY;
}

/** A move is singular when all the others score this much less. */
export function singularMargin(depth: i32): i32 {
  return (SINGULAR_PER_PLY * depth) / PLY;
}

export function historyBonus(depth: i32, causedCutOff: bool): i32 {
  const step = min((max(depth, 0) * (causedCutOff ? HISTORY_GAIN : HISTORY_LOSS)) / (4 * PLY), MAX_HISTORY_STEP);
  return causedCutOff ? step : -step;
}

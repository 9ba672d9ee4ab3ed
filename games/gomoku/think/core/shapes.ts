// What a stone would make along one line, and what its four lines add up to. Every table is derived from the rule.
//
// A *side* is what one colour sees from a point in one direction, up to five points or the first that is not its to
// use: a 1 followed by a bit for each point, set for an own stone, the nearest lowest. Two sides make a line.

export const BLACK = 0;
export const WHITE = 1;

// In the order of the contract's RULES.
export const FREESTYLE = 0;
export const RENJU = 2;

// Shapes. Each of the first five is one stone short of the shape that its comment names.
export const NOTHING = 0;
export const OPEN_TWO = 1; // OPEN_THREE
export const CLOSED_THREE = 2; // CLOSED_FOUR
export const OPEN_THREE = 3; // OPEN_FOUR
export const CLOSED_FOUR = 4; // FIVE_IN_LINE, at one point
export const OPEN_FOUR = 5; // FIVE_IN_LINE, at two points
export const FIVE_IN_LINE = 6;
export const FOUL_IN_LINE = 7; // An overline or two fours, for black under Renju.
export const SHAPES = 8;

// Threats: flags that say what a stone on a point would make.
export const THREE = 1;
export const DOUBLE_THREE = 2;
export const FOUR = 4;
/** A four that also builds on another line, so that it may lead somewhere. */
export const USEFUL_FOUR = 8;
export const FOUR_THREE = 16;
/** An open four, or two fours. */
export const WINNING_FOUR = 32;
export const FIVE = 64;
/** Forbidden, unless one of its threes proves false. */
export const SUSPECT = 128;

/** The network has a feature for each shape, and one for each pair of sides cut to four points. 0 is none. */
export const FEATURES = SHAPES + (31 * 32) / 2;

const UNKNOWN: u8 = 255;

/** By five points of two bits each, before and then after the centre: black's side, and white's a byte higher. */
export const sidesOf = changetype<StaticArray<u16>>(memory.data(2 * 1024 * 2));
/** By colour and two sides: the shape in the low three bits, and the feature above them. */
export const lineCodes = changetype<StaticArray<u16>>(memory.data(2 * 4096 * 2));
/** By colour and four shapes of three bits each. */
export const threatsOf = changetype<StaticArray<u8>>(memory.data(2 * 4096));
export const shapeOfFeature = changetype<StaticArray<u8>>(memory.data(FEATURES));

const knownShapes = changetype<StaticArray<u8>>(memory.data(3 * 4096));

function lengthOf(side: i32): i32 {
  return 31 - clz(side);
}

function runOf(side: i32): i32 {
  return min(ctz(~side), lengthOf(side));
}

function shapeOf(rule: i32, before: i32, after: i32): i32 {
  const at = (rule << 12) | (before << 6) | after;
  if (knownShapes[at] === UNKNOWN) knownShapes[at] = u8(deriveShape(rule, before, after));
  return knownShapes[at];
}

function deriveShape(rule: i32, before: i32, after: i32): i32 {
  const run = runOf(before) + 1 + runOf(after);
  if (run === 5 || (run > 5 && rule === FREESTYLE)) return FIVE_IN_LINE;
  if (run > 5) return rule === RENJU ? FOUL_IN_LINE : NOTHING;

  let fives = 0;
  let reachable = 0;
  for (let i = 0; i < 8; i++) {
    const side = i < 4 ? before : after;
    const stone = 1 << (i & 3);
    if ((i & 3) >= lengthOf(side) || side & stone) continue;
    const next = i < 4 ? shapeOf(rule, before | stone, after) : shapeOf(rule, before, after | stone);
    if (next === FIVE_IN_LINE) fives++;
    reachable |= 1 << next;
  }
  if (fives > 1) return rule === RENJU && run !== 4 ? FOUL_IN_LINE : OPEN_FOUR;
  if (fives === 1) return CLOSED_FOUR;
  if (reachable & (1 << OPEN_FOUR)) return OPEN_THREE;
  if (reachable & (1 << CLOSED_FOUR)) return CLOSED_THREE;
  return reachable & (1 << OPEN_THREE) ? OPEN_TWO : NOTHING;
}

function cutToFour(side: i32): i32 {
  return side < 32 ? side : 16 | (side & 15);
}

function featureOf(before: i32, after: i32): i32 {
  const longer = max(cutToFour(before), cutToFour(after));
  const shorter = min(cutToFour(before), cutToFour(after));
  // Lines without a stone count for nothing, so that a position is worth the same on a larger board.
  if (popcnt(longer) + popcnt(shorter) === 2) return 0;
  return SHAPES + (longer * (longer - 1)) / 2 + shorter - 1;
}

function countShape(shapes: i32, shape: i32): i32 {
  let count = 0;
  for (let shift = 0; shift < 12; shift += 3) count += i32(((shapes >> shift) & 7) === shape);
  return count;
}

/** Whether black may not play these shapes, whatever lies around them. */
export function isPlainFoul(shapes: i32): bool {
  return countShape(shapes, FOUL_IN_LINE) > 0 || countShape(shapes, CLOSED_FOUR) + countShape(shapes, OPEN_FOUR) > 1;
}

function deriveThreats(shapes: i32, hasFouls: bool): i32 {
  if (countShape(shapes, FIVE_IN_LINE) > 0) return FIVE | FOUR;
  const openFours = countShape(shapes, OPEN_FOUR);
  const fours = openFours + countShape(shapes, CLOSED_FOUR) + countShape(shapes, FOUL_IN_LINE);
  const threes = countShape(shapes, OPEN_THREE);
  const plain = (fours > 0 ? FOUR : 0) | (threes > 0 ? THREE : 0);
  if (hasFouls && (threes > 1 || isPlainFoul(shapes))) return plain | SUSPECT;
  if (fours === 0) return plain | (threes > 1 ? DOUBLE_THREE : 0);
  if (fours > 1 || openFours > 0) return plain | WINNING_FOUR | USEFUL_FOUR;
  if (threes > 0) return plain | FOUR_THREE | USEFUL_FOUR;
  return plain | (countShape(shapes, NOTHING) < 3 ? USEFUL_FOUR : 0);
}

function sideSeen(points: i32, colour: i32, isBefore: bool): i32 {
  let stones = 0;
  let length = 0;
  for (; length < 5; length++) {
    const point = (points >> (2 * (isBefore ? 4 - length : length))) & 3;
    if (point & (2 >> colour)) break;
    if (point) stones |= 1 << length;
  }
  return (1 << length) | stones;
}

function deriveColourTables(colour: i32, rule: i32): void {
  for (let before = 1; before < 64; before++) {
    for (let after = 1; after < 64; after++) {
      const shape = shapeOf(rule, before, after);
      const freestyleShape = shapeOf(FREESTYLE, before, after);
      const feature = featureOf(before, after);
      shapeOfFeature[feature] = u8(freestyleShape);
      // The network learns freestyle. Where the rule makes something else of a line, it is told the shape alone.
      lineCodes[(colour << 12) | (before << 6) | after] = u16(
        ((shape === freestyleShape ? feature : shape) << 3) | shape,
      );
    }
  }
  for (let shapes = 0; shapes < 4096; shapes++) {
    threatsOf[(colour << 12) | shapes] = u8(deriveThreats(shapes, rule === RENJU));
  }
}

export function deriveTables(rule: i32): void {
  memory.fill(changetype<usize>(knownShapes), UNKNOWN, 3 * 4096);
  for (let points = 0; points < 1024; points++) {
    sidesOf[points] = u16(sideSeen(points, BLACK, true) | (sideSeen(points, WHITE, true) << 8));
    sidesOf[1024 + points] = u16(sideSeen(points, BLACK, false) | (sideSeen(points, WHITE, false) << 8));
  }
  deriveColourTables(BLACK, rule);
  deriveColourTables(WHITE, rule === RENJU ? FREESTYLE : rule);
}

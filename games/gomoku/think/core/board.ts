// The stones, and for every empty point its shapes, threats and features, kept up to date move by move.
// A *cell* numbers a point on a 32x32 grid, which leaves a wall of five around the largest board. Cell 0 means none.
import { BLACK, deriveTables, FREESTYLE, lineCodes, sidesOf, threatsOf, WHITE } from './shapes';

export const WALL = 5;
export const CELLS = 1024;
/** More than the largest board has points. */
export const MAX_STONES = 512;
/** A stone changes at most ten points on each of its four lines. */
export const MAX_CHANGES = MAX_STONES * 40;

export let size = 0;
export let rule = -1;
export let stoneCount = 0;
export let hash: u64 = 0;

/** The cell of each stone, in order, with its colour above bit 10. */
const stones = changetype<StaticArray<i32>>(memory.data(MAX_STONES * 4));
/** By row, a bit for each stone. */
export const occupied = changetype<StaticArray<i32>>(memory.data(32 * 4));
/** By direction and line, two bits for each point: 1 black, 2 white, 3 wall. */
const lines = changetype<StaticArray<u64>>(memory.data(4 * 64 * 8));
/** By cell: black's four shapes, and white's 16 bits higher. */
const shapes = changetype<StaticArray<i32>>(memory.data(CELLS * 4));
/** By cell and direction: black's feature, and white's 16 bits higher. */
export const features = changetype<StaticArray<i32>>(memory.data(CELLS * 4 * 4));
/** By colour and cell; 0 under a stone. */
export const threats = changetype<StaticArray<u8>>(memory.data(2 * CELLS, 16));

// A journal of what each stone changed, for `undo` and for the network, which catches up only when it is asked.
export const firstChange = changetype<StaticArray<i32>>(memory.data((MAX_STONES + 1) * 4));
export const changedLine = changetype<StaticArray<i32>>(memory.data(MAX_CHANGES * 4));
export const featuresBefore = changetype<StaticArray<i32>>(memory.data(MAX_CHANGES * 4));
export const featuresAfter = changetype<StaticArray<i32>>(memory.data(MAX_CHANGES * 4));
const shapesBefore = changetype<StaticArray<i32>>(memory.data(MAX_CHANGES * 4));

/** Of the 21 points centred on a stone, those whose lines it is part of. An overline reaches one further. */
let reach: u64 = 0;

export function cellAt(column: i32, row: i32): i32 {
  return ((row + WALL) << 5) | (column + WALL);
}

/** The step between cells: along a row, along a column, and along the two diagonals. */
export function stepOf(direction: i32): i32 {
  return i32(i8(0xe1212001 >>> (direction << 3)));
}

function lineOf(cell: i32, direction: i32): i32 {
  const x = cell & 31;
  const y = cell >> 5;
  return direction === 0 ? y : direction === 1 ? 64 + x : direction === 2 ? 159 + x - y : 192 + x + y;
}

function placeInLine(cell: i32, direction: i32): i32 {
  return direction === 1 ? cell >> 5 : cell & 31;
}

/** The golden ratio's fraction, an odd number with no pattern in its bits. */
const MIXER: u64 = (u64(u32(0x9e3779b9)) << 32) | 0x7f4a7c15;

export function scramble(value: u64): u64 {
  let bits = (value + 1) * MIXER;
  bits = (bits ^ (bits >> 29)) * MIXER;
  return bits ^ (bits >> 32);
}

export function stoneCell(index: i32): i32 {
  return index < 0 ? 0 : stones[index] & 1023;
}

/** 0 for an empty point, 1 + the colour for a stone, and 3 for the wall. */
export function contentOf(cell: i32): i32 {
  return i32(lines[cell >> 5] >> u64((cell & 31) << 1)) & 3;
}

export function shapesAt(colour: i32, cell: i32): i32 {
  return (shapes[cell] >> (colour << 4)) & 4095;
}

export function shapeAt(colour: i32, cell: i32, direction: i32): i32 {
  return (shapesAt(colour, cell) >> (direction * 3)) & 7;
}

export function threatsAt(colour: i32, cell: i32): i32 {
  return threats[(colour << 10) + cell];
}

function setShapes(cell: i32, both: i32): void {
  shapes[cell] = both;
  threats[cell] = threatsOf[both & 4095];
  threats[CELLS + cell] = threatsOf[4096 + (both >> 16)];
}

function toggle(cell: i32, direction: i32, bits: u64): u64 {
  const line = inline.always(lineOf(cell, direction));
  const points = lines[line] ^ (bits << u64(placeInLine(cell, direction) << 1));
  lines[line] = points;
  return points;
}

/** Brings the empty points near a new stone up to date, along one line. Returns the new end of the journal. */
function updateLine(cell: i32, direction: i32, bits: u64, change: i32): i32 {
  const around = rotr<u64>(inline.always(toggle(cell, direction, bits)), u64((placeInLine(cell, direction) - 10) << 1));
  const shift = direction * 3;
  for (let empties = ~(around | (around >> 1)) & reach; empties; empties &= empties - 1) {
    const at = i32(ctz(empties));
    const window = i32(around >> u64(at - 10));
    const before = i32(sidesOf[window & 1023]);
    const after = i32(sidesOf[1024 + ((window >> 12) & 1023)]);
    const black = i32(lineCodes[((before & 63) << 6) | (after & 63)]);
    const white = i32(lineCodes[4096 + (((before >> 8) << 6) | (after >> 8))]);
    const codes = black | (white << 16);

    const point = cell + ((at >> 1) - 10) * stepOf(direction);
    const line = (point << 2) | direction;
    const newFeatures = (codes >> 3) & 0x1ff01ff;
    const oldShapes = shapes[point];
    changedLine[change] = line;
    featuresBefore[change] = features[line];
    featuresAfter[change] = newFeatures;
    shapesBefore[change] = oldShapes;
    // A point that is screened from the stone keeps its features, and so its shapes. A branch would cost more.
    change += i32(features[line] !== newFeatures);
    features[line] = newFeatures;
    inline.always(setShapes(point, (oldShapes & ~(0x70007 << shift)) | ((codes & 0x70007) << shift)));
  }
  return change;
}

function toggleStone(stone: i32): void {
  occupied[(stone >> 5) & 31] ^= 1 << (stone & 31);
  hash ^= scramble(stone);
}

export function play(colour: i32, cell: i32): void {
  const stone = (colour << 10) | cell;
  const bits = u64(1 + colour);
  let change = firstChange[stoneCount];
  change = inline.always(updateLine(cell, 0, bits, change));
  change = inline.always(updateLine(cell, 1, bits, change));
  change = inline.always(updateLine(cell, 2, bits, change));
  change = inline.always(updateLine(cell, 3, bits, change));
  threats[(BLACK << 10) + cell] = 0;
  threats[(WHITE << 10) + cell] = 0;
  toggleStone(stone);
  stones[stoneCount++] = stone;
  firstChange[stoneCount] = change;
}

export function undo(): void {
  const end = firstChange[stoneCount--];
  for (let change = firstChange[stoneCount]; change < end; change++) {
    const line = changedLine[change];
    features[line] = featuresBefore[change];
    inline.always(setShapes(line >> 2, shapesBefore[change]));
  }
  const stone = stones[stoneCount];
  const cell = stone & 1023;
  const bits = u64(1 + (stone >> 10));
  inline.always(toggle(cell, 0, bits));
  inline.always(toggle(cell, 1, bits));
  inline.always(toggle(cell, 2, bits));
  inline.always(toggle(cell, 3, bits));
  setShapes(cell, shapes[cell]);
  toggleStone(stone);
}

/** Call on an empty board. */
export function shapeBoard(newSize: i32, newRule: i32): void {
  if (newSize === size && newRule === rule) return;
  if (newRule !== rule) deriveTables(newRule);
  size = newSize;
  rule = newRule;
  reach = rule === FREESTYLE ? 0x15455000 : 0x55455400;
  hash = scramble(2 * CELLS + size * 4 + rule);
  // With no stone in sight a point has no shape, so only the walls depend on the size.
  memory.fill(changetype<usize>(lines), 255, 4 * 64 * 8);
  for (let point = 0; point < size * size; point++) {
    for (let direction = 0; direction < 4; direction++) toggle(cellAt(point % size, point / size), direction, 3);
  }
}

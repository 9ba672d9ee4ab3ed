// The transposition table, and the meaning of scores.
import { CELLS, hash, scramble } from './board';

/** A five that is `n` plies from the root scores WIN - n. */
export const WIN = 30000;
export const PROVED = WIN - 1000;

export const LOWER_BOUND = 1;
export const UPPER_BOUND = 2;
export const EXACT = 3;

/** Past the numbers from which the board makes its own keys. */
const FIRST_TOPIC = 4 * CELLS;
const ENTRY_BYTES = 16;
const BUCKETS = 1 << 19;

@unmanaged
export class Entry {
  key: u64 = 0;
  /** Proved scores count their plies from this position. */
  private storedScore: i16 = 0;
  move: i16 = 0;
  depth: i16 = 0;
  bound: u8 = 0;
  age: u8 = 0;

  score(ply: i32): i32 {
    return shifted(this.storedScore, -ply);
  }

  setScore(score: i32, ply: i32): void {
    this.storedScore = i16(shifted(score, ply));
  }
}

function shifted(score: i32, plies: i32): i32 {
  return score >= PROVED ? score + plies : score <= -PROVED ? score - plies : score;
}

// Past the static data, so that it takes no room in the module.
const table = usize(memory.grow((BUCKETS * 2 * ENTRY_BYTES) >> 16)) << 16;
let age: u8 = 0;
let salt: u32 = 0;

export function ageTable(): void {
  age++;
}

/** Changing every key is quicker than wiping the memory. The high bits, which choose the bucket, stay as they are. */
export function forget(): void {
  salt++;
}

/** Searches that ask different questions of a position keep their answers apart by `topic`. */
export function keyOf(colour: i32, topic: i32 = 0): u64 {
  return hash ^ u64(salt) ^ scramble(FIRST_TOPIC + 2 * topic + colour);
}

function slot(key: u64, index: i32): Entry {
  return changetype<Entry>(table + usize(((i32(key >> 32) & (BUCKETS - 1)) * 2 + index) * ENTRY_BYTES));
}

/** The entry for this key, if there is one; compare its key to know. */
export function probe(key: u64): Entry {
  return slot(key, i32(slot(key, 1).key === key));
}

function isProof(score: i32, bound: i32): bool {
  return (score >= PROVED && (bound & LOWER_BOUND) !== 0) || (score <= -PROVED && (bound & UPPER_BOUND) !== 0);
}

export function remember(key: u64, move: i32, score: i32, bound: i32, depth: i32, ply: i32): void {
  let entry = probe(key);
  // A search for a shorter win must not wipe out the proof of a longer one.
  if (entry.key === key && isProof(entry.score(0), entry.bound) && !isProof(score, bound)) return;
  // The first slot of a bucket keeps the deepest result of this search, and the second takes whatever comes.
  if (entry.key !== key && entry.age === age && entry.depth > depth) entry = slot(key, 1);
  if (move || entry.key !== key) entry.move = i16(move);
  entry.key = key;
  entry.setScore(score, ply);
  entry.depth = i16(depth);
  entry.bound = u8(bound);
  entry.age = age;
}

// OpenCV labels every pixel, and then measures every pixel. Going by runs of them is several times quicker.

/** Connected pixels. `right` and `bottom` lie just outside. */
export interface Patch {
  area: number;
  sumX: number;
  sumY: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Of a mask of 0 and 255: the sets of bright pixels that join side by side, in the reading order of their first. */
export function patchesIn(mask: Buffer, width: number, leastArea: number): Patch[] {
  const { starts, ends } = runsIn(mask, width);
  const firsts = joinRuns(starts, ends, width);
  const areas = new Int32Array(firsts.length);
  for (let run = 0; run < firsts.length; run++) areas[firsts[run]!]! += ends[run]! - starts[run]!;

  const patches = new Map<number, Patch>();
  for (let run = 0; run < firsts.length; run++) {
    const first = firsts[run]!;
    if (areas[first]! < leastArea) continue;
    const length = ends[run]! - starts[run]!;
    const x = starts[run]! % width;
    const y = (starts[run]! - x) / width;
    if (first === run) patches.set(run, { area: areas[run]!, sumX: 0, sumY: 0, left: x, top: y, right: 0, bottom: 0 });
    const patch = patches.get(first)!;
    patch.sumX += length * (x + length / 2);
    patch.sumY += length * (y + 0.5);
    patch.left = Math.min(patch.left, x);
    patch.right = Math.max(patch.right, x + length);
    patch.bottom = y + 1;
  }
  return [...patches.values()];
}

/** As offsets into the mask. A run ends with its row. */
function runsIn(mask: Buffer, width: number) {
  const starts: number[] = [];
  const ends: number[] = [];
  const words = new DataView(mask.buffer, mask.byteOffset, mask.length);
  for (let row = 0; row < mask.length; row += width) addRuns(words, row, row + width, starts, ends);
  return { starts, ends };
}

function addRuns(mask: DataView, at: number, end: number, starts: number[], ends: number[]): void {
  while (at < end) {
    while (at < end && mask.getUint8(at) === 0) at++;
    if (at === end) return;
    starts.push(at);
    while (at + 4 <= end && mask.getInt32(at, true) === -1) at += 4;
    while (at < end && mask.getUint8(at) !== 0) at++;
    ends.push(at);
  }
}

/** For each run, the first run of its patch. */
function joinRuns(starts: number[], ends: number[], width: number): Int32Array {
  const earlier = new Int32Array(starts.length);
  for (let run = 0, above = 0; run < starts.length; run++) {
    earlier[run] = run;
    while (ends[above]! + width <= starts[run]!) above++;
    for (let other = above; starts[other]! + width < ends[run]!; other++) {
      const one = firstOf(earlier, run);
      const another = firstOf(earlier, other);
      earlier[Math.max(one, another)] = Math.min(one, another);
    }
  }
  for (let run = 0; run < earlier.length; run++) earlier[run] = earlier[earlier[run]!]!;
  return earlier;
}

function firstOf(earlier: Int32Array, run: number): number {
  while (earlier[run] !== run) run = earlier[run] = earlier[earlier[run]!]!;
  return run;
}

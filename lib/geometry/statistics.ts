type Numbers = readonly number[] | Float32Array | Uint8Array;

export function sumOf(values: Numbers): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at]!;
  return sum;
}

export const mean = (values: Numbers): number => sumOf(values) / values.length;

/** Reading a picture takes thousands of small quantiles, and allocating for each would cost more than the work. */
const scratch = new Float64Array(4096);

/** NaN for no values. Those that are NaN count as the greatest. */
export function quantile(values: Numbers, share: number): number {
  const copy = values.length > scratch.length ? new Float64Array(values.length) : scratch;
  // A loop over `values` would meet too many kinds of array to be quick.
  copy.set(values);
  let count = 0;
  for (let at = 0, end = values.length; at < end; at++) if (!Number.isNaN(copy[at])) copy[count++] = copy[at]!;
  const rank = share * (values.length - 1);
  if (count === 0 || rank > count - 1) return NaN;
  const below = select(copy, count, Math.floor(rank));
  if (rank % 1 === 0) return below;
  let above = Infinity;
  for (let at = Math.ceil(rank); at < count; at++) if (copy[at]! < above) above = copy[at]!;
  return below + (above - below) * (rank % 1);
}

/** What would be at `rank` if the first `count` values were sorted. It reorders them, and is quicker than sorting. */
export function select(values: Float32Array | Float64Array, count: number, rank: number): number {
  for (let low = 0, high = count - 1; low < high;) {
    const pivot = values[rank]!;
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left]! < pivot) left++;
      while (values[right]! > pivot) right--;
      if (left > right) break;
      const value = values[left]!;
      values[left++] = values[right]!;
      values[right--] = value;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return values[rank]!;
}

export const median = (values: Numbers): number => quantile(values, 0.5);

export function range(count: number, first = 0): number[] {
  const values: number[] = [];
  for (let at = 0; at < Math.floor(count); at++) values.push(first + at);
  return values;
}

export function softmax(scores: number[]): number[] {
  const highest = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - highest));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}

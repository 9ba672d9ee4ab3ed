// A game with hidden information keeps its secret in its ID, masked so that a glance does not spoil it.
import { createHash } from 'node:crypto';

const DIGEST_BYTES = 20;

/** Each half was masked with a stream of hashes of the other, the first half first. */
export function unmasked(hex: string, bits = 4 * hex.length): Buffer {
  const bytes = bytesOf(hex);
  const [first, second] = [bytes.subarray(0, bytes.length >> 1), bytes.subarray(bytes.length >> 1)];
  const unmask = (half: Buffer, seed: Buffer) => {
    for (let start = 0; start < half.length; start += DIGEST_BYTES) {
      const mask = createHash('sha1')
        .update(seed)
        .update(String(start / DIGEST_BYTES));
      mask.digest().forEach((byte, at) => (half[start + at]! ^= byte));
    }
  };
  unmask(second, first);
  if (bits % 8 > 0) bytes[bits >> 3]! &= 0xff << (8 - (bits % 8));
  unmask(first, second);
  return bytes;
}

export const bytesOf = (hex: string): Buffer => Buffer.from(hex.length % 2 === 0 ? hex : `${hex}0`, 'hex');

import fc from 'fast-check';
import { Failure } from '../../contracts/messages/failure.ts';

/** A text or a buffer with up to three short stretches cut out, and pieces put in their place. */
export function damaged(whole, pieces) {
  const isText = typeof whole === 'string';
  const damage = fc.tuple(fc.noBias(fc.nat(whole.length)), fc.nat(4), fc.array(pieces, { maxLength: 3 }));
  return fc.array(damage, { minLength: 1, maxLength: 3 }).map((damages) => {
    const parts = [...whole];
    for (const [at, cut, added] of damages) parts.splice(at, cut, ...added);
    return isText ? parts.join('') : Buffer.from(parts);
  });
}

/** The result, or the `Failure` that explains why there is none. Any other exception fails the test. */
export async function outcomeOf(attempt) {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

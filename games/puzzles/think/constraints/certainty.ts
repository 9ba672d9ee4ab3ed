import { isFailure } from '../../../../contracts/messages/failure.ts';
import { type Literal, type Model, not, type Values } from './model.ts';

export function solutionIfAny(model: Model): Values | undefined {
  try {
    return model.anySolution();
  } catch (error) {
    if (isFailure(error, 'no-solution')) return undefined;
    throw error;
  }
}

/** Each literal or its negation, if that holds in every solution. It uses the model up. */
export function certainOf(model: Model, literals: readonly Literal[]): Set<Literal> | undefined {
  const first = solutionIfAny(model);
  if (!first) return undefined;
  for (let held = literals.map((one) => (first(one) ? one : not(one))); ;) {
    model.some(held.map(not));
    const another = solutionIfAny(model);
    if (!another) return new Set(held);
    held = held.filter(another);
  }
}

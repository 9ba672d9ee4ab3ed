import { setImmediate } from 'node:timers/promises';
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { dot } from '../geometry/vectors.ts';

/** Some residuals, in standard errors, and the indices of the few unknowns on which they depend. */
export interface Term {
  unknowns: number[];
  residuals: (values: number[]) => number[];
}

const MAX_ROUNDS = 30;
const NUDGE = 1e-6;
/** A hundredth of one squared standard error. */
const NEGLIGIBLE_GAIN = 0.01;

/** Levenberg-Marquardt. It yields between rounds, because the planner has a lease to renew meanwhile. */
export async function minimise(terms: Term[], start: number[]): Promise<number[]> {
  const costOf = (values: number[]) =>
    terms.map((term) => term.residuals(values)).reduce((sum, r) => sum + dot(r, r), 0);
  let values = start;
  let damping = 1e-6;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    await setImmediate();
    const cost = costOf(values);
    const { curvature, gradient } = linearise(terms, [...values]);
    for (; ; damping *= 10) {
      if (damping > 1e6) return values;
      const damped = curvature.clone();
      values.forEach((_, at) => damped.set(at, at, curvature.get(at, at) * (1 + damping) + 1e-9));
      const step = new CholeskyDecomposition(damped).solve(gradient).to1DArray();
      const tried = values.map((value, at) => value - step[at]!);
      const gain = cost - costOf(tried);
      if (Math.abs(gain) < NEGLIGIBLE_GAIN && damping < 1e-5) return values;
      if (!(gain > 0)) continue;
      values = tried;
      damping = Math.max(damping / 30, 1e-10);
      break;
    }
  }
  return values;
}

function linearise(terms: Term[], values: number[]) {
  const curvature = Matrix.zeros(values.length, values.length);
  const gradient = Matrix.zeros(values.length, 1);
  for (const { unknowns, residuals } of terms) {
    const here = residuals(values);
    const slopes = unknowns.map((at) => {
      const kept = values[at]!;
      values[at] = kept + NUDGE;
      const nudged = residuals(values);
      values[at] = kept;
      return nudged.map((residual, row) => (residual - here[row]!) / NUDGE);
    });
    unknowns.forEach((row, i) => {
      gradient.set(row, 0, gradient.get(row, 0) + dot(slopes[i]!, here));
      unknowns.forEach((column, j) =>
        curvature.set(row, column, curvature.get(row, column) + dot(slopes[i]!, slopes[j]!)),
      );
    });
  }
  return { curvature, gradient };
}

import { setImmediate } from 'node:timers/promises';
import { CholeskyDecomposition, Matrix } from 'ml-matrix';

const MAX_ROUNDS = 150;
const NUDGE = 1e-6;

const cost = (residuals: number[]) => residuals.reduce((sum, residual) => sum + residual * residual, 0);

/** Levenberg-Marquardt. It yields between rounds, because the planner has a lease to renew meanwhile. */
export async function minimise(residualsOf: (values: number[]) => number[], start: number[]): Promise<number[]> {
  let values = start;
  let residuals = residualsOf(values);
  let damping = 1e-3;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    await setImmediate();
    const slopes = new Matrix(
      values.map((value, at) => residualsOf(values.with(at, value + NUDGE)).map((r, i) => (r - residuals[i]!) / NUDGE)),
    );
    const curvature = slopes.mmul(slopes.transpose());
    const gradient = slopes.mmul(Matrix.columnVector(residuals));
    for (; ; damping *= 10) {
      if (damping > 1e8) return values;
      const damped = Matrix.add(curvature, Matrix.diag(curvature.diag().map((entry) => entry * damping + 1e-9)));
      const step = new CholeskyDecomposition(damped).solve(gradient).to1DArray();
      const tried = values.map((value, at) => value - step[at]!);
      const after = residualsOf(tried);
      const gain = cost(residuals) - cost(after);
      if (!(gain > 0)) continue;
      if (gain < 1e-3 && damping < 1e-6) return tried;
      [values, residuals, damping] = [tried, after, Math.max(damping / 20, 1e-12)];
      break;
    }
  }
  return values;
}

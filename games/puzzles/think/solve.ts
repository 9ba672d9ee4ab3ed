// Solving, with every puzzle's solver loaded.
import { loadSolvers } from './solvers.ts';

await loadSolvers();

export { checkRules, solve } from './solvers.ts';

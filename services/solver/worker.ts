import type { Puzzle } from '../../contracts/scene.ts';
import { workerTask } from '../runtime/workers.ts';
import { solve } from './solve.ts';

export default workerTask(({ puzzle, budgetMs }: { puzzle: Puzzle; budgetMs: number }) => solve(puzzle, budgetMs));

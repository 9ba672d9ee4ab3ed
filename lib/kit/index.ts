// The package's main export, for a game's `index` and `rules`. Every host loads it, so it holds nothing heavy.
// Each file beside it is the export for the facet of that name, such as `tablehand/see`.
export { z } from 'zod';
export { defineGame, type Entry, type Fields, type GameDefinition } from '../../contracts/games/definition.ts';
export type { Job, JobEvent, Outcome, Request } from '../../contracts/jobs/job.ts';
export type { Call, Topic } from '../../contracts/messages/contract.ts';
export { type ErrorCode, Failure, isFailure } from '../../contracts/messages/failure.ts';
export * from '../../contracts/messages/geometry.ts';
export { Frame } from '../../contracts/pictures/frame.ts';
export type { QuestionKind } from '../../contracts/programs/program.ts';
export { BudgetMs } from '../../contracts/subjects/parts.ts';
export { type Random, seededRandom } from '../geometry/random.ts';
export { mean, median, quantile, range } from '../geometry/statistics.ts';

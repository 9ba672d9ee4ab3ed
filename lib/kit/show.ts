export { capitalised, count, type Words } from '../../contracts/jobs/narration.ts';
export type { GameCommand, Report, Terminal } from '../terminal/facets.ts';

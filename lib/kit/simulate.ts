export type { Ink } from '../../contracts/lab/simulation.ts';
export * from '../simulation/camera/scenery.ts';
export type * from '../simulation/facet.ts';
export { Hand } from '../simulation/hand.ts';
export { type PaperGame, penAndPaper } from '../simulation/paper/index.ts';

// What the module offers to games/gomoku/think/engine.ts. This folder is AssemblyScript.
import { nodes } from './budget';
import { line } from './think';

export { cellAt, play } from './board';
export { BEFORE_FIRST, moveAfter } from './moves';
export { clear, evaluate, prepareNetwork } from './network';
export { rootScore } from './search';
export { forget, PROVED, WIN } from './table';
export { depthReached, listRootMoves, seekForcedWin, think, traceLine } from './think';
export { WEIGHT_COUNT, weightsAddress } from './weights';

export function nodeCount(): f64 {
  return f64(nodes);
}

export function lineCell(index: i32): i32 {
  return line[index];
}

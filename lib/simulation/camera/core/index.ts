// The simulated camera's loops over pixels, as WebAssembly with 128-bit vectors. The caller owns the memory.
export { loadBrush, paintRow } from './brush';
export { blurRow, exposeRow } from './sensor';

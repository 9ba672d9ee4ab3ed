import { readFileSync } from 'node:fs';
import { type Colour, type Point, type Rule, RULES } from '../rules/board.ts';

// Node's types leave out this global, and TypeScript has it only among the browser's.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
};

/** What every module that is built on core/ exports. */
export interface BoardExports {
  memory: { buffer: ArrayBuffer };
  WEIGHT_COUNT: { value: number };
  weightsAddress(): number;
  clear(size: number, rule: number): void;
  cellAt(column: number, row: number): number;
  play(colour: number, cell: number): void;
}

const modules = new Map<string, object>();

/** Instances of one file share its machine code, and nothing else. */
export function instantiate<Exports extends BoardExports>(path: string, mustStop: () => boolean): Exports {
  const module = modules.get(path) ?? new WebAssembly.Module(readFileSync(path));
  modules.set(path, module);
  return new WebAssembly.Instance(module, { host: { mustStop } }).exports as Exports;
}

export const weightsIn = (core: BoardExports): Float32Array =>
  new Float32Array(core.memory.buffer, core.weightsAddress(), core.WEIGHT_COUNT.value);

export const colourCode = (colour: Colour): number => (colour === 'black' ? 0 : 1);
export const ruleCode = (rule: Rule): number => RULES.indexOf(rule);

export function pointOfCell(core: BoardExports, cell: number): Point {
  const offset = cell - core.cellAt(0, 0);
  const stride = core.cellAt(0, 1) - core.cellAt(0, 0);
  return { column: offset % stride, row: Math.floor(offset / stride) };
}

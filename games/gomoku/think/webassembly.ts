import { instantiate as instanceOf } from '../../../lib/system/webassembly.ts';
import { type Colour, type Point, type Rule, RULES } from '../rules/board.ts';

/** What every module that is built on core/ exports. */
export interface BoardExports {
  memory: { buffer: ArrayBuffer };
  WEIGHT_COUNT: { value: number };
  weightsAddress(): number;
  clear(size: number, rule: number): void;
  cellAt(column: number, row: number): number;
  play(colour: number, cell: number): void;
}

export const instantiate = <Exports extends BoardExports>(path: string, mustStop: () => boolean): Exports =>
  instanceOf<Exports>(path, { host: { mustStop } });

export const weightsIn = (core: BoardExports): Float32Array =>
  new Float32Array(core.memory.buffer, core.weightsAddress(), core.WEIGHT_COUNT.value);

export const colourCode = (colour: Colour): number => (colour === 'black' ? 0 : 1);
export const ruleCode = (rule: Rule): number => RULES.indexOf(rule);

export function pointOfCell(core: BoardExports, cell: number): Point {
  const offset = cell - core.cellAt(0, 0);
  const stride = core.cellAt(0, 1) - core.cellAt(0, 0);
  return { column: offset % stride, row: Math.floor(offset / stride) };
}

import type { Colour, Rule } from '../../games/gomoku/rules/board.ts';
import type { GameFormat } from '../../games/gomoku/rules/formats/formats.ts';
import type { PuzzleName } from '../../games/puzzles/schemas/names.ts';
import type { Hints } from '../../games/puzzles/schemas/scene.ts';
import type { GcodeOptions } from '../../games/puzzles/show/terminal/gcode-file.ts';

export interface ReadOptions extends Pick<Hints, 'size' | 'corners'> {
  game?: PuzzleName | 'gomoku' | 'sticks';
  format?: 'text' | 'log-solve' | GameFormat;
  inSquares?: boolean;
  json?: boolean;
  debug?: string;
}

export interface SolveOptions extends ReadOptions, Partial<GcodeOptions> {
  timeMs: number;
  overlay?: string;
  dot?: string;
  flip?: [number, number][];
  rule?: Rule;
  toMove?: Colour;
  level?: string;
  maxNodes?: number;
  threatsOnly?: boolean;
}

export interface Photo {
  path: string;
  bytes: Buffer;
}

export interface Answer {
  /** For `--json`. */
  fields: object;
  text: () => string;
}

/** Games that are read and solved alike. A photo of something else fails with `no-grid` or `unknown-game`. */
export interface Family {
  games: readonly string[];
  readPhoto(photo: Photo, options: ReadOptions): Promise<Answer>;
  solvePhoto(photo: Photo, options: SolveOptions): Promise<Answer>;
  solveText(text: string, options: SolveOptions, input: string): Promise<Answer>;
}

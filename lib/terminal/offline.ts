// The facet `show/terminal/offline`: a game in `tablehand read` and `tablehand solve`, which need no lab. Both load
// every game's, so it should import its reader and its solver only when they are needed.
import type { Option } from 'commander';
import type { Sharp } from 'sharp';
import type { Quad } from '../../contracts/messages/geometry.ts';
import type { GridSize } from '../../contracts/pictures/grid-size.ts';

export interface ReadOptions {
  game?: string;
  size?: GridSize;
  corners?: Quad;
  format?: string;
  json?: boolean;
  debug?: string;
}

export interface SolveOptions extends ReadOptions {
  timeMs: number;
  overlay?: string;
}

export interface Photo {
  path: string;
  bytes: Buffer;
}

export interface Answer {
  /** For `--json`. */
  fields: object;
  text: () => string;
  /** Draws the answer over the photo that it was found in. */
  overlay?: () => Promise<Sharp>;
}

/** What a game adds to one of the two commands. */
export interface Usage {
  /** Its part of the command's description: a thing to read ("the board"), or a task ("find the best move"). */
  summary: string;
  options?: () => Option[];
  /** Its choices of `--format`. */
  formats?: { names: string[]; help: string };
}

/** `Flags` are the values of the game's own options. */
export interface Offline<Scene = unknown, Flags = object> {
  usage: { read: Usage; solve?: Usage };
  /** Those of its options that are an error for an input of another game, where the rest have no effect. */
  exclusive?: (keyof Flags & string)[];
  /** Why `solve` cannot take these options together, if it cannot. */
  misuse?(options: SolveOptions & Flags, inputs: string[]): string | false | undefined;
  /** Fails with `no-grid` or `unknown-game` if the photo is of something else. */
  look(photo: Photo, options: ReadOptions & Flags): Promise<Scene>;
  read(scene: Scene, options: ReadOptions & Flags): Answer | Promise<Answer>;
  solve?(scene: Scene, options: SolveOptions & Flags, photo: Photo): Promise<Answer>;
  text?: TextInput<Flags>;
}

export interface TextInput<Flags> {
  /** A text that no game recognises goes to the first that solves any. */
  recognises?(text: string): boolean;
  /** For an argument that is itself the problem, and names no file: what `--help` calls it, and how it is told. */
  inPlace?: { name: string; is(argument: string, game: string | undefined): boolean };
  /** For a format that names its own character set. `text` is the bytes read as Unicode. */
  decode?(text: string, bytes: Uint8Array): string;
  solve(text: string, options: SolveOptions & Flags, input: string): Promise<Answer>;
}

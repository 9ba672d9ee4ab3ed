import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import type { Choice } from '../../../lib/imaging/grid/choice.ts';
import type { Grid } from '../../../lib/imaging/grid/grid.ts';
import type { Placed } from '../../../lib/imaging/overlay.ts';
import type { Signs } from '../rules/signs.ts';
import type { Puzzle, Scene } from '../schemas/scene.ts';
import type { Sight } from './sight.ts';

/** What a puzzle's `see` exports by default. Finding, turning, ranking readings and refusing are the same for all. */
export interface PuzzleReader {
  signs: Signs;
  /** The sizes that it comes in; without this, any. */
  allows?: (size: GridSize) => boolean;
  /** A choice for each place where a clue may be. */
  clues(sight: Sight): Choice[];
  /** From one value for each of those choices. Undefined if they make no puzzle. A person may give the `preset`. */
  toId(values: string[], size: GridSize, preset?: string): string | undefined;
  fromId(id: string): string[];
  /** Where the clues move: every position that one move leads to. A job then reads through glints and blur. */
  after?(before: Omit<Puzzle, 'game'>): Omit<Puzzle, 'game'>[];
  /** Game IDs that look the same but have other rules, and how much less likely each is. The rules then decide. */
  unseen?(id: string): { id: string; cost: number }[];
  /**
   * `free cells` are those without a clue. The first choices of the clues are then the cells, and a mark is read as
   * though its cell had none. Marks of several letters need a `separator`.
   */
  marks?: {
    on: 'cells' | 'free cells' | 'edges';
    separator?: string;
    /** `after` gives them too, one letter for each choice. */
    areForeseen?: boolean;
    read(sight: Sight): Choice[];
    /** From one value for each of those choices, if the marks are not simply the grid's rows. */
    print?(values: string[], size: GridSize): string[];
  };
  /** It hides its solution, so all that it shows is marks, and its ID is the app's parameters alone. */
  hasNoClues?: boolean;
  /** Turned, it is another puzzle that looks as likely, so it is first read the way that it lies in the picture. */
  isReadAsItLies?: boolean;
  hasKeypad?: boolean;
  /** Where its keys lie, if they are not a keypad of the digits up to its width. */
  findKeys?: (grid: Grid) => Scene['keys'];
  /** Puzzles with other rules are drawn just the same. */
  hasLookAlikes?: boolean;
  /** A sentence on what this reading takes for granted, since no picture shows it and no preset was given. */
  assumes?(id: string): string | undefined;
  /** A sentence on the variants that cannot be read. */
  unread?: string;
  /** For the variants of its signs. */
  variants?: Record<string, PuzzleReader>;
  drawAnswers(solution: string[], id: string): Placed[];
}

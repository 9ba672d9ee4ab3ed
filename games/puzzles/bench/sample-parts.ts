import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import type { Random } from '../../../lib/geometry/random.ts';
import type { Look } from '../pictures/look.ts';
import type { Edge } from '../rules/edges.ts';
import type { Puzzle } from '../schemas/scene.ts';
import type { Progress } from './played-puzzle.ts';

/** What a puzzle's `samples` exports by default, for the tests and benchmarks that run over all puzzles. */
export interface Samples {
  /** Game IDs that the real app dealt: hard presets, oblong grids and variants. */
  ids: string[];
  /** Presets for timing the solver. */
  hardest: string[];
  /** Presets for trying the reader. */
  pictured: string[];
  /** A preset for benchmarks that play many jobs. One puzzle of each way of tapping has it. */
  quickest?: string;
  /** Its turn, if any, in the benchmark that times taps. */
  tapsTurn?: number;
  /** For the solver, where it is not the usual one of a puzzle of logic, or of moves. */
  targetMs?: { median: number; worst: number };
  /** Turned, it is simply another puzzle. */
  hasNoTop?: boolean;
  /** The colours that Android's night theme changes, by the app's numbers, besides the background. */
  night?: Record<number, string>;
  /** How the app draws it. Without this, the networks are not trained on it. */
  look?: Look;
  /** Without this, only fresh puzzles are pictured. */
  play?: Play;
  /** In place of `play`, for a game that is not played by marking its solution. */
  played?(id: string, progress: Progress, random: Random): Played;
  /** Its reader finds clues by their ink, so its signs alone do not give them. */
  hasLooseClues?: boolean;
  /** Marks hide its clues, so a game under way is read only if its ID is known. */
  hidesClues?: boolean;
  /** For the variants of its signs. */
  variants?: Record<string, Samples>;
  /** Whether a reading is wrong only in a way that leaves the solution as it is. */
  tookMarksForClues?: (read: Puzzle, truth: Puzzle) => boolean;
}

/** Moves as the app's saved games write them, and the game ID and marks that its screen then shows. */
export interface Played {
  moves: string[];
  /** The dealt ID, with more parameters where the app would refuse a saved game without them. */
  start?: string;
  /** What the app keeps beside its moves, such as Guess's unfinished row. */
  ui?: string;
  id?: string;
  marks?: string[];
}

/** How the app's saved games write moves. */
interface Play {
  /** Whether a player can mark a place of the solution's rows. */
  isFree(id: string, size: GridSize): (x: number, y: number) => boolean;
  /** What a player may enter, rightly or not; a note that a place stays empty comes last. */
  marks(size: GridSize): string;
  move(mark: string, x: number, y: number, size: GridSize, id: string): string;
  /** A small note of a mark, of which a place may hold many. */
  pencil?(mark: string, x: number, y: number, id: string): string;
  /** Moves that each grey a clue out, as a player does who has finished with it. */
  dimming?(id: string): string[];
}

export const unclued = (clues: (id: string) => unknown[], blank: unknown) => (id: string, size: GridSize) => {
  const all = clues(id);
  return (x: number, y: number) => all[y * size.width + x] === blank;
};

export const onEdges = (edges: (size: GridSize) => Edge[]) => (_: string, size: GridSize) => {
  const middles = new Set(edges(size).map(({ middle }) => middle.join()));
  return (x: number, y: number) => middles.has([x / 2, y / 2].join());
};

export const digits: Pick<Play, 'marks' | 'move' | 'pencil'> = {
  marks: ({ width }) => '123456789abcdefg'.slice(0, width),
  move: (mark, x, y) => `R${x},${y},${parseInt(mark, 36)}`,
  pencil: (mark, x, y) => `P${x},${y},${parseInt(mark, 36)}`,
};

/** For `margins`, where clues reach so far on every side. */
export const allRound =
  (cells = 1) =>
  () => ({ left: cells, top: cells, right: cells, bottom: cells });

/** A cell as saved games write it. */
export const savedPlace = ({ width }: GridSize, cell: number): string => `${cell % width},${Math.floor(cell / width)}`;

/**
 * A game of moves after this share of a random player's game, which ends when `movesIn` finds none, or after `most`.
 * Each move is as a saved game writes it, with what it leads to.
 */
export function wander<Position>(
  start: Position,
  movesIn: (position: Position) => [move: string, after: () => Position][],
  { share, most = Infinity }: { share: number; most?: number },
  random: Random,
): { moves: string[]; position: Position } {
  const [positions, moves] = [[start], [] as string[]];
  for (let options = movesIn(start); options.length > 0 && moves.length < most; options = movesIn(positions.at(-1)!)) {
    const [move, after] = options[Math.floor(random.next() * options.length)]!;
    moves.push(move);
    positions.push(after());
  }
  const made = Math.round(share * moves.length);
  return { moves: moves.slice(0, made), position: positions[made]! };
}

// From positions as messages carry them to games, and back. Free of zod, for the console.
import type { Position } from '../schemas/messages.ts';
import {
  type Board,
  type Colour,
  COLOURS,
  DIRECTIONS,
  type Point,
  printPoint,
  type Rule,
  along,
  runThrough,
} from './board.ts';
import { parsePoint } from './formats/move-list.ts';
import { type Game, isWinningLength, newGame, play, setUp } from './game.ts';

interface Played {
  size?: number;
  rule: Rule;
  position?: Position;
  moves: readonly string[];
}

/** The game that a request or a match describes. */
export function gameOf({ size, rule, position, moves }: Played): Game {
  const stonesOf = (colour: Colour) => position![colour].map((name) => ({ ...parsePoint(name), colour }));
  const start = position ? setUp(COLOURS.flatMap(stonesOf), position.toMove, { size, rule }) : newGame({ size, rule });
  return moves.map(parsePoint).reduce(play, start);
}

export function positionAt({ stones, toMove }: Pick<Game, 'stones' | 'toMove'>): Position {
  const namesOf = (colour: Colour) => stones.filter((stone) => stone.colour === colour).map(printPoint);
  return { black: namesOf('black'), white: namesOf('white'), toMove };
}

/** The row that won the game; empty if none has. */
export function winningLine(game: Game): Point[] {
  const { outcome, stones, rule } = game;
  if (!outcome || outcome === 'draw') return [];
  for (const stone of stones.filter(({ colour }) => colour === outcome).reverse()) {
    for (const direction of DIRECTIONS) {
      const { length, ends } = runThrough(game, stone, outcome, direction);
      if (isWinningLength(length, rule, outcome))
        return Array.from({ length }, (_, step) => along(ends[0]!, direction, step + 1));
    }
  }
  return [];
}

export const LETTERS = { black: 'X', white: 'O', empty: '.' };

/** As a reading gives them, from the top. */
export function rowsOf({ size, cells }: Board): string[] {
  const letters = cells.map((cell) => LETTERS[cell]).join('');
  return Array.from({ length: size }, (_, row) => letters.slice(row * size, (row + 1) * size)).reverse();
}

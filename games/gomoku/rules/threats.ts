// What a move threatens, as a player would name it.
import { type Colour, contentAt, type Direction, DIRECTIONS, type Point, runThrough, withStone } from './board.ts';
import { type Game, isWinningLength, makesFive } from './game.ts';
import { foulAt } from './renju.ts';

export interface Threats {
  isFive: boolean;
  /** Where the next stone would make five. */
  fivePoints: Point[];
  /** The lines in which it makes a four, and those in which it makes an open three. */
  fours: number;
  threes: number;
}

const emptyEnds = (game: Game, point: Point, colour: Colour, direction: Direction) =>
  runThrough(game, point, colour, direction).ends.filter((end) => contentAt(game, end) === 'empty');

const fivePointsIn = (game: Game, point: Point, colour: Colour, direction: Direction) =>
  emptyEnds(game, point, colour, direction).filter((end) =>
    isWinningLength(runThrough(game, end, colour, direction).length, game.rule, colour),
  );

const adding = (game: Game, point: Point, colour: Colour): Game => ({ ...game, ...withStone(game, point, colour) });

const isOpenThree = (game: Game, point: Point, colour: Colour, direction: Direction) =>
  emptyEnds(game, point, colour, direction).some(
    (end) =>
      fivePointsIn(adding(game, end, colour), point, colour, direction).length === 2 &&
      !(game.rule === 'renju' && colour === 'black' && foulAt(game, end)),
  );

/** Of a stone on an empty point. */
export function threatsOf(game: Game, point: Point, colour: Colour = game.toMove): Threats {
  const after = adding(game, point, colour);
  const byLine = DIRECTIONS.map((direction) => fivePointsIn(after, point, colour, direction));
  const quiet = DIRECTIONS.filter((_, line) => byLine[line]!.length === 0);
  return {
    isFive: makesFive(game, point, colour),
    fivePoints: byLine.flat(),
    fours: DIRECTIONS.length - quiet.length,
    threes: quiet.filter((direction) => isOpenThree(after, point, colour, direction)).length,
  };
}

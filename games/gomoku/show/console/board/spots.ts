// What there is to show on each point of the board.
import { type Colour, type Point, printPoint, samePoint } from '../../../rules/board.ts';
import { pointsOf } from '../../../rules/formats/reading.ts';
import { forbiddenPoints, type Game } from '../../../rules/game.ts';
import { winningLine } from '../../../rules/position.ts';
import type { Fix, Match } from '../../../schemas/match.ts';
import type { Content } from '../../../schemas/messages.ts';
import { personIn } from '../../commentary.ts';

export interface Spot {
  /** The game's stone. */
  stone?: Colour;
  /** Absent for a stone that lay there at the start. */
  number?: number;
  isLast?: boolean;
  isWinning?: boolean;
  isForbidden?: boolean;
  /** A stone that lies on the table, and is not part of the game. */
  loose?: Colour;
  /** Whether any stone lies there on the table. */
  isTaken?: boolean;
  /** What a person should make of the point. */
  wanted?: Content;
  hint?: Colour;
  chosen?: Colour;
  isDoubtful?: boolean;
  /** Among the engine's best moves, from 1. */
  rank?: number;
}

/** `played` counts the game's last stones, whose order is known. */
export function spotsOfGame(game: Game, played: number): (point: Point) => Spot {
  const { stones } = game;
  const winning = winningLine(game);
  const forbidden = game.outcome ? [] : forbiddenPoints(game);
  return (point) => {
    const isHere = (other: Point) => samePoint(point, other);
    const index = stones.findIndex(isHere);
    const number = index >= stones.length - played ? index + 1 : undefined;
    return {
      stone: stones[index]?.colour,
      number,
      isLast: number === stones.length,
      isWinning: winning.some(isHere),
      isForbidden: forbidden.some(isHere),
    };
  };
}

/** The same, but numbered from the first of those stones. */
export function spotsOfLine(game: Game, played: number): (point: Point) => Spot {
  const spotAt = spotsOfGame(game, played);
  return (point) => {
    const spot = spotAt(point);
    return { ...spot, number: spot.number && spot.number - (game.stones.length - played) };
  };
}

/** `handled` is what the simulated hand has made of some points since the camera last looked. */
export function spotsOfMatch(game: Game, match: Match, fixes: Fix[], handled: Record<string, Content>) {
  const spotAt = spotsOfGame(game, match.moves.length);
  const seen = match.board?.size === game.size ? pointsOf(match.board, match.corrections) : [];
  return (point: Point): Spot => {
    const [name, spot] = [printPoint(point), spotAt(point)];
    const reading = seen.find((each) => each.name === name);
    const lying = handled[name] ?? reading?.content;
    return {
      ...spot,
      loose: spot.stone || lying === 'empty' ? undefined : lying,
      isTaken: lying !== 'empty',
      wanted: fixes.find((fix) => fix.point === name && fix.content !== handled[name])?.content,
      hint: match.hint?.move === name ? personIn(match) : undefined,
      chosen: match.chosen === name ? game.toMove : undefined,
      isDoubtful: reading?.isSure === false,
    };
  };
}

export function describeSpot(spot: Spot): string {
  return [
    spot.stone ?? (spot.loose ? `${spot.loose}, not in the game` : 'empty'),
    spot.number && `move ${spot.number}`,
    spot.isLast && 'last move',
    spot.isWinning && 'winning line',
    spot.isForbidden && 'forbidden to black',
    spot.wanted && `should be ${spot.wanted}`,
    spot.hint && 'hint',
    spot.rank && `the engine's choice ${spot.rank}`,
    spot.chosen && "the robot's choice",
    spot.isDoubtful && 'the camera is unsure',
  ]
    .filter(Boolean)
    .join(', ');
}

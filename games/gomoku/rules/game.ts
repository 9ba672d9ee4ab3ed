import { Failure } from '../../../contracts/messages/failure.ts';
import {
  type Board,
  type Colour,
  contentAt,
  DEFAULT_SIZE,
  emptyBoard,
  emptyPoints,
  MAX_SIZE,
  MIN_SIZE,
  opponentOf,
  type Point,
  printPoint,
  type Rule,
  runLengths,
  type Stone,
  withStone,
} from './board.ts';
import { foulAt } from './renju.ts';

export type Outcome = Colour | 'draw';

/** A legal position. Only the functions of this file make one. */
export interface Game extends Board {
  readonly rule: Rule;
  /** In the order in which they were put down. */
  readonly stones: readonly Stone[];
  readonly toMove: Colour;
  readonly outcome: Outcome | undefined;
}

/** A game as it was written down. */
export interface GameRecord {
  game: Game;
  /** How many of its last stones are moves. The others were set up. */
  played: number;
}

export interface Variant {
  size?: number;
  rule?: Rule;
}

/** The variant, on a board whose size a file or a manager states. */
export function withSize(given: Variant, width: number, height: number): Variant & { size: number } {
  if (width !== height) throw new Failure('unsupported', `A Gomoku board is square, not ${width}x${height}.`);
  if ((given.size ?? width) !== width) {
    throw new Failure('bad-input', `The game is on a ${width}x${width} board, not ${given.size}x${given.size}.`);
  }
  return { ...given, size: width };
}

export function newGame({ size = DEFAULT_SIZE, rule = 'freestyle' }: Variant = {}): Game {
  if (!Number.isInteger(size) || size < MIN_SIZE || size > MAX_SIZE) {
    throw new Failure('unsupported', `A Gomoku board has ${MIN_SIZE} to ${MAX_SIZE} points a side, not ${size}.`);
  }
  return { ...emptyBoard(size), rule, stones: [], toMove: 'black', outcome: undefined };
}

export function play(game: Game, point: Point): Game {
  const { toMove: colour, outcome } = game;
  const move = `Move ${game.stones.length + 1}`;
  if (outcome) throw new Failure('illegal-move', `${move} comes after the end of the game: ${describe(outcome)}.`);
  requireEmpty(game, point, move);
  const foul = hasFouls(game) && foulAt(game, point);
  if (foul) throw new Failure('illegal-move', `${move}, ${printPoint(point)}, is forbidden to black: ${foul}.`);
  const next = { ...add(game, { column: point.column, row: point.row, colour }), toMove: opponentOf(colour) };
  return { ...next, outcome: makesFive(game, point, colour) ? colour : drawIn(next) };
}

export const replay = (moves: readonly Point[], variant?: Variant): Game => moves.reduce(play, newGame(variant));

/** A position whose order of play is not known, so that past fouls cannot be told. */
export function setUp(stones: readonly Stone[], toMove: Colour, variant?: Variant): Game {
  const game = stones.reduce(
    (before, stone, index) => {
      requireEmpty(before, stone, `Stone ${index + 1}`);
      return add(before, stone);
    },
    { ...newGame(variant), toMove },
  );
  const winners = new Set(stones.filter((stone) => makesFive(game, stone, stone.colour)).map(({ colour }) => colour));
  if (winners.size > 1) throw new Failure('illegal-move', 'Both colours have five in a row.');
  return { ...game, outcome: [...winners][0] ?? drawIn(game) };
}

/** As after a pass, which records and managers know though our own games do not. */
export function withTurn(game: Game, toMove: Colour): Game {
  if (toMove === game.toMove) return game;
  const next = { ...game, toMove };
  return game.outcome && game.outcome !== 'draw' ? next : { ...next, outcome: drawIn(next) };
}

export function requireUnfinished({ outcome }: Game): void {
  if (outcome) throw new Failure('game-over', `The game is over: ${describe(outcome)}.`);
}

/** Whether a stone of that colour on the point wins, or has won. */
export function makesFive(game: Game, point: Point, colour: Colour): boolean {
  return runLengths(game, point, colour).some((length) => isWinningLength(length, game.rule, colour));
}

export const isWinningLength = (length: number, rule: Rule, colour: Colour): boolean =>
  length === 5 || (length > 5 && (rule === 'freestyle' || (rule === 'renju' && colour === 'white')));

export const isLegal = (game: Game, point: Point): boolean =>
  !game.outcome && contentAt(game, point) === 'empty' && !(hasFouls(game) && foulAt(game, point));

/** Black's forbidden points, whoever is to move. */
export const forbiddenPoints = (game: Game): Point[] =>
  game.rule === 'renju' ? emptyPoints(game).filter((point) => foulAt(game, point)) : [];

/** Whether the stones are a list of moves: black first, and then in turn. */
export const isPlayedInTurn = ({ stones, toMove }: Game): boolean =>
  [...stones.map(({ colour }) => colour), toMove].every((colour, index) => (colour === 'black') === (index % 2 === 0));

const hasFouls = ({ rule, toMove }: Game) => rule === 'renju' && toMove === 'black';

const describe = (outcome: Outcome) => (outcome === 'draw' ? 'it is a draw' : `${outcome} has won`);

const add = (game: Game, stone: Stone): Game => ({
  ...game,
  ...withStone(game, stone, stone.colour),
  stones: [...game.stones, stone],
});

/** There is no passing, so a board on which black has only forbidden points left is as good as full. */
function drawIn(game: Game): 'draw' | undefined {
  const canMove = hasFouls(game) ? emptyPoints(game).some((at) => !foulAt(game, at)) : game.cells.includes('empty');
  return canMove ? undefined : 'draw';
}

function requireEmpty(game: Game, point: Point, name: string): void {
  const content = contentAt(game, point);
  if (content === 'outside') throw new Failure('illegal-move', `${name} is off the ${game.size}x${game.size} board.`);
  if (content !== 'empty') throw new Failure('illegal-move', `${name}, ${printPoint(point)}, is on an occupied point.`);
}

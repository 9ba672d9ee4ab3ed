import { messageOf } from '../../../../contracts/messages/failure.ts';
import { rounded } from '../../../../contracts/messages/geometry.ts';
import { mean } from '../../../../lib/geometry/statistics.ts';
import { type Colour, opponentOf, type Point } from '../../rules/board.ts';
import { type Game, type Outcome, play } from '../../rules/game.ts';
import type { Level } from '../../rules/levels.ts';
import type { Engine, Limits } from '../../think/engine.ts';
import { thinkAtLevel } from '../../think/levels.ts';
import { rate } from './elo.ts';

/** Whatever `move` throws, or an illegal move, loses the game. */
export interface Player {
  begin(opening: Game): void | Promise<void>;
  move(game: Game): Point | Promise<Point>;
}

export interface GameResult {
  game: Game;
  /** The first player's colour. */
  colour: Colour;
  outcome: Outcome;
  /** Why the loser forfeited, if it did. */
  fault?: string;
}

/** A player in this process. */
export const enginePlayer = (engine: Engine, level: Level, limits: Limits, random?: () => number): Player => ({
  begin: () => engine.forget(),
  move: (game) => thinkAtLevel(engine, game, level, { ...limits, inHaste: true }, random).move,
});

export async function playGame([first, second]: [Player, Player], opening: Game, colour: Colour): Promise<GameResult> {
  await first.begin(opening);
  await second.begin(opening);
  let game = opening;
  while (!game.outcome) {
    try {
      game = play(game, await (game.toMove === colour ? first : second).move(game));
    } catch (error) {
      return { game, colour, outcome: opponentOf(game.toMove), fault: messageOf(error) };
    }
  }
  return { game, colour, outcome: game.outcome };
}

export const pointsOf = ({ colour, outcome }: GameResult): number =>
  outcome === 'draw' ? 0.5 : Number(outcome === colour);

/** Plays each opening twice, with the colours swapped. The figures are the first player's. */
export async function playMatch(players: [Player, Player], openings: Game[], onGame?: (result: GameResult) => void) {
  const results: GameResult[] = [];
  for (const opening of openings) {
    for (const colour of ['black', 'white'] as const) {
      results.push(await playGame(players, opening, colour));
      onGame?.(results.at(-1)!);
    }
  }
  const points = results.map(pointsOf);
  const countOf = (wanted: number) => points.filter((won) => won === wanted).length;
  const forfeits = results.filter(({ fault }) => fault !== undefined).map(pointsOf);
  return {
    games: results.length,
    wins: countOf(1),
    draws: countOf(0.5),
    losses: countOf(0),
    ...rate(openings.map((_, pair) => (points[2 * pair]! + points[2 * pair + 1]!) / 2)),
    lostByFault: forfeits.filter((won) => won === 0).length,
    wonByFault: forfeits.filter((won) => won === 1).length,
    meanStones: rounded(mean(results.map(({ game }) => game.stones.length)), 1),
  };
}

// Stones that leave the game as even as can be, for a player whose opponent may then take either colour.
import { type Random, shuffled } from '../../../../lib/geometry/random.ts';
import type { Point } from '../../rules/board.ts';
import { type Game, isLegal, play } from '../../rules/game.ts';
import type { Purse } from '../coach/purse.ts';

/** Each round keeps this share of the candidates, and gives them as much thought as all had before. */
const KEPT = 1 / 3;
const CANDIDATES = 81;
/** Stones further apart have little to do with each other, so the search could not judge them. */
const NEAR = 3;

interface Sifting<T> {
  count: number;
  /** Of the purse. */
  share: number;
  merit: (candidate: T, share: number) => number;
}

/** The best `count`, the best first. Those that look best get the most thought; if time runs out, the last get none. */
export function sift<T>(purse: Purse, all: T[], { count, share, merit }: Sifting<T>) {
  const floor = Math.max(0, purse.left - share);
  let rounds = Math.max(1, Math.ceil(Math.log(count / all.length) / Math.log(KEPT)));
  for (let candidates = all; ; rounds--) {
    const each = Math.max(0, purse.left - floor) / rounds / candidates.length;
    const rated = [];
    for (const candidate of candidates) {
      if (rated.length >= count && purse.left <= floor) break;
      rated.push({ candidate, merit: merit(candidate, each) });
    }
    rated.sort((a, b) => b.merit - a.merit);
    if (rounds === 1 || purse.left <= floor) return rated.slice(0, count);
    candidates = rated.slice(0, Math.max(count, Math.ceil(rated.length * KEPT))).map(({ candidate }) => candidate);
  }
}

const DECIDED = { black: 30_000, white: -30_000, draw: 0 };

export function scoreForBlack(purse: Purse, game: Game, share: number): number {
  if (game.outcome) return DECIDED[game.outcome];
  const { score } = purse.think(game, share);
  return game.toMove === 'black' ? score : -score;
}

/** The legal points near the stones, if there are any such, and the nearest first. */
export function nearStones(game: Game, points: Point[]): Point[] {
  const gapOf = ({ column, row }: Point) =>
    Math.min(...game.stones.map((stone) => Math.max(Math.abs(stone.column - column), Math.abs(stone.row - row))));
  const near = points.filter((point) => gapOf(point) <= NEAR && isLegal(game, point));
  return near.length > 0 ? near.sort((a, b) => gapOf(a) - gapOf(b)) : points.filter((point) => isLegal(game, point));
}

export interface Wish {
  /** For each stone, where it may go. */
  places: ((game: Game) => Point[])[];
  random: Random;
  share: number;
  /** The score for black to aim at. */
  target?: number;
}

/** Fewer stones than were wished for, if the game ends first. */
export function balancedStones(purse: Purse, game: Game, { places, random, share, target = 0 }: Wish): Point[] {
  const [first, ...later] = places;
  const starts = shuffled(nearStones(game, first!(game)), random);
  const extend = (line: Game, place: (game: Game) => Point[]) => {
    const points = line.outcome ? [] : nearStones(line, place(line));
    return points.length > 0 ? play(line, points[Math.floor(random.next() * points.length)]!) : line;
  };
  // A line is made only when its turn comes, since a short clock leaves time for few.
  const lines = Array.from({ length: later.length > 0 ? CANDIDATES : starts.length }, (_, index) => {
    let line: Game | undefined;
    return () => (line ??= later.reduce(extend, play(game, starts[index % starts.length]!)));
  });
  const merit = (line: () => Game, each: number) => -Math.abs(scoreForBlack(purse, line(), each) - target);
  const { stones } = sift(purse, lines, { count: 1, share, merit })[0]!.candidate();
  return stones.slice(game.stones.length).map(({ column, row }) => ({ column, row }));
}

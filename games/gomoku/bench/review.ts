// Games with one planted blunder each, which the review must name.
import { rounded } from '../../../contracts/messages/geometry.ts';
import { type Random, seededRandom, shuffled } from '../../../lib/geometry/random.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { afterLine, positionsOf } from '../coach/positions.ts';
import { emptyPoints, type Point, RULES } from '../rules/board.ts';
import { printMoveList } from '../rules/formats/move-list.ts';
import { type Game, isLegal, play, replay } from '../rules/game.ts';
import type { Level } from '../rules/levels.ts';
import { type Review, ReviewRequest } from '../schemas/coach.ts';
import { winningChance } from '../show/commentary.ts';
import { review } from '../think/coach/review.ts';
import { Engine } from '../think/engine.ts';
import { thinkAtLevel } from '../think/levels.ts';
import { enginePlayer, playGame } from '../tools/engine/match.ts';
import { levelOpenings } from '../tools/engine/openings.ts';
import { ProtocolPlayer } from '../show/terminal/protocol-player.ts';

interface Options {
  games: number;
  firstSeed: number;
  /** For a whole review, in place of the default time. */
  nodes?: number;
  defender?: string;
}

/** Far more than a review has for a position. */
const JUDGING_NODES = 400_000;
const SIFTING_NODES = 20_000;
const DEFENDING_NODES = 100_000;
const LONG_GAME = 60;
const GOAL = { named: 0.95, longGameMs: 10_000 };

const engine = new Engine();

function playedOut(start: Game, level: Level, random: Random): Game {
  let game = start;
  while (!game.outcome && game.stones.length < 100) {
    game = play(game, thinkAtLevel(engine, game, level, { inHaste: true }, random.next).move);
  }
  return game;
}

/** As a person errs: beside the stones, and not in a corner of the board. */
function slipsIn(game: Game, random: Random): Point[] {
  const touches = ({ column, row }: Point) =>
    game.stones.some((stone) => Math.max(Math.abs(stone.column - column), Math.abs(stone.row - row)) === 1);
  return shuffled(emptyPoints(game).filter(touches), random)
    .filter((point) => isLegal(game, point))
    .slice(0, 4);
}

/** The position after a move that loses a fair game, or that throws a forced win away. */
function blunderIn(game: Game, kind: 'losing' | 'missed-win', random: Random): Game | undefined {
  const holdsAt = (next: Game, maxNodes: number) => {
    const before = engine.think(game, { maxNodes });
    if (kind === 'losing' ? before.winIn || winningChance(before) < 0.25 : !before.winIn) return false;
    const after = engine.think(next, { maxNodes });
    return kind === 'losing' ? !!after.winIn : !after.winIn && winningChance(after) > 0.25;
  };
  return slipsIn(game, random)
    .map((point) => play(game, point))
    .find((next) => !next.outcome && holdsAt(next, SIFTING_NODES) && holdsAt(next, JUDGING_NODES));
}

/** Every fourth blunder is a missed win. Weaker players finish the game, so the review is not simply shown the proof. */
export function plantedGame(seed: number) {
  const random = seededRandom(seed);
  const [rule, kind] = [RULES[seed % RULES.length]!, seed % 4 === 0 ? 'missed-win' : 'losing'] as const;
  for (;;) {
    engine.forget();
    const { stones } = playedOut(levelOpenings(engine, random, 1, { rule })[0]!, 'master', random);
    const earliest = kind === 'losing' ? 8 : Math.max(8, stones.length - 15);
    for (const count of shuffled(range(Math.max(0, stones.length - earliest), earliest), random).slice(0, 4)) {
      const after = blunderIn(replay(stones.slice(0, count), { rule }), kind, random);
      if (after) return { game: playedOut(after, 'club', random), ply: count + 1, kind };
    }
  }
}

/** The position after the first move of each forced win that a review claims. */
function claimsIn(reviewed: Review): Game[] {
  const positions = positionsOf(reviewed);
  const claims = new Map<number, string>();
  for (const [index, { missed, allows }] of reviewed.moves.entries()) {
    if (missed) claims.set(index, missed.line[0]!);
    if (allows) claims.set(index + 1, allows.line[0]!);
  }
  return [...claims].map(([index, move]) => afterLine(positions[index]!, [move])).filter(({ outcome }) => !outcome);
}

async function playClaims(claims: Game[], command: string) {
  const defender = new ProtocolPlayer(command, { turnMs: 30_000, maxNodes: DEFENDING_NODES, graceMs: 30_000 });
  const attacker = enginePlayer(engine, 'full', { maxNodes: 10 * JUDGING_NODES });
  let held = 0;
  try {
    for (const claim of claims) {
      const attempt = () => playGame([defender, attacker], claim, claim.toMove);
      // A defender that drops a command on a busy computer has neither held nor lost.
      const { outcome, fault } = await attempt().then((result) => (result.fault ? attempt() : result));
      if (!fault && outcome !== claim.toMove && outcome !== 'draw') held++;
      else console.error(`Not held, in ${claim.rule}: ${printMoveList(claim)} ${fault ?? ''}`);
    }
  } finally {
    await defender.close();
  }
  return held;
}

export async function benchReview({ games, firstSeed, nodes, defender }: Options) {
  const allowance = nodes ? { nodes } : { budgetMs: ReviewRequest.shape.budgetMs.parse(undefined) };
  const results = range(games, firstSeed).map((seed) => {
    const { game, ply, kind } = plantedGame(seed);
    const began = performance.now();
    const reviewed = review(engine, { game, played: game.stones.length }, allowance);
    const { verdict } = reviewed.moves[ply - 1]!;
    const note = verdict === kind ? '' : `, not ${kind}: ${printMoveList(game)}`;
    console.error(`seed ${seed}, ${game.rule}: move ${ply} of ${game.stones.length} is ${verdict}${note}`);
    return { reviewed, isNamed: verdict === kind, ms: performance.now() - began };
  });
  const claims = results.flatMap(({ reviewed }) => claimsIn(reviewed));
  const long = results.filter(({ reviewed }) => reviewed.moves.length >= LONG_GAME);
  const figures = {
    games,
    named: results.filter(({ isNamed }) => isNamed).length,
    longGames: long.length,
    worstMs: rounded(Math.max(...results.map(({ ms }) => ms)), 0),
    claims: claims.length,
    held: defender ? await playClaims(claims, defender) : null,
  };
  const isQuick = !!nodes || figures.worstMs <= GOAL.longGameMs;
  return {
    ...figures,
    passed: figures.named >= GOAL.named * games && isQuick && (figures.held ?? claims.length) === claims.length,
  };
}

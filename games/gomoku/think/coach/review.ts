// A game is searched from its end backwards, so that what is proved of a later position is known at an earlier one.
import { Failure } from '../../../../contracts/messages/failure.ts';
import { rounded } from '../../../../contracts/messages/geometry.ts';
import { commentOn, summaryOf } from '../../coach/sentences.ts';
import { isBlunder, isFault, type Standing, verdictOn } from '../../coach/verdicts.ts';
import { printPoint } from '../../rules/board.ts';
import { parsePoint } from '../../rules/formats/move-list.ts';
import { type Game, type GameRecord, makesFive, play, setUp, withTurn } from '../../rules/game.ts';
import { printOpening } from '../../rules/openings/notation.ts';
import type { Opening } from '../../rules/openings/opening.ts';
import { positionAt } from '../../rules/position.ts';
import type { Review, ReviewedMove } from '../../schemas/coach.ts';
import { winningChance } from '../../show/commentary.ts';
import type { Engine, Limits, Thought } from '../engine.ts';
import { rankMoves } from './candidates.ts';
import { proofOf } from './proof.ts';
import { type Allowance, Purse } from './purse.ts';

/** Every position gets these, however short the time. */
const FIRST_LOOK_NODES = 6000;
const SHORTENING_NODES = 15_000;
/** Of the allowance. The rest is for the positions on which a harsh verdict hangs. */
const SECOND_LOOK_SHARE = 0.5;
const MOST_FOR_A_DOUBT = 0.15;
const MOST_LOOKS = 4;

interface Place {
  game: Game;
  /** Absent once the game is over. */
  standing?: Standing;
  looks: number;
}

interface Step {
  move: string;
  from: Place;
  to: Place;
}

const isProved = ({ standing }: Place) => !standing || !!standing.win || !!standing.lossIn;
const verdictOf = ({ move, from, to }: Step) => verdictOn(move, from.standing!, to.standing);

function stepsOf({ game, played }: GameRecord): Step[] {
  if (played === 0) throw new Failure('bad-input', 'The record has no moves to review.');
  const moves = game.stones.slice(-played);
  let to: Place = { game: setUp(game.stones.slice(0, -played), moves[0]!.colour, game), looks: 0 };
  return moves.map((stone) => {
    const from = to.game.toMove === stone.colour ? to : { game: withTurn(to.game, stone.colour), looks: 0 };
    to = { game: play(from.game, stone), looks: 0 };
    return { move: printPoint(stone), from, to };
  });
}

class Reviewer {
  private readonly purse: Purse;
  private readonly backwards: Place[];

  constructor(
    private readonly engine: Engine,
    private readonly steps: Step[],
    allowance: Allowance,
  ) {
    this.purse = new Purse(engine, allowance);
    this.backwards = [...new Set(steps.flatMap(({ from, to }) => [from, to]))].reverse();
  }

  search(): void {
    const { purse, backwards } = this;
    for (const place of backwards.filter(({ game }) => !game.outcome)) {
      this.learn(place, this.think(place.game, { maxNodes: FIRST_LOOK_NODES }));
    }
    for (const [index, place] of backwards.entries()) {
      const open = backwards.slice(index).filter((each) => !isProved(each)).length;
      const share = (purse.left - (1 - SECOND_LOOK_SHARE)) / open;
      if (!isProved(place) && share > 0) this.learn(place, purse.think(place.game, share));
    }
    for (const place of backwards) place.looks = 0;
    for (let doubts; purse.left > 0.02 && (doubts = this.doubts()).length > 0;) {
      const [place] = doubts as [Place];
      const peers = doubts.filter(({ looks }) => looks === place.looks).length;
      place.looks++;
      this.learn(place, purse.think(place.game, Math.min(MOST_FOR_A_DOUBT, purse.left / (peers + 1))));
    }
  }

  private readonly think = (game: Game, limits: Limits) => this.purse.thinkRegardless(game, limits);

  /** Where a deeper search could overturn a blunder: the least searched first, and of those the latest. */
  private doubts(): Place[] {
    const ends = this.steps.filter((step) => isBlunder(verdictOf(step))).flatMap(({ from, to }) => [from, to]);
    return this.backwards
      .filter((place) => ends.includes(place) && !isProved(place) && place.looks < MOST_LOOKS)
      .sort((a, b) => a.looks - b.looks);
  }

  private learn(place: Place, thought: Thought): void {
    const known = place.standing;
    // A search that was cut short knows less than the first look.
    if (known && thought.nodes < FIRST_LOOK_NODES && !thought.winIn && !thought.lossIn) return;
    place.standing = this.standingOf(place.game, thought);
    const [leaving, arriving] = [
      this.steps.find(({ from }) => from === place),
      this.steps.find(({ to }) => to === place),
    ];
    if (leaving) this.reconcile(leaving);
    if (arriving?.from.standing) this.reconcile(arriving);
  }

  private standingOf(game: Game, found: Thought): Standing {
    const again = found.winIn && found.winIn > 3 ? this.think(game, { maxNodes: SHORTENING_NODES }) : found;
    const thought = again.winIn && again.winIn < found.winIn! ? again : found;
    const win = thought.winIn ? proofOf(this.think, game, thought) : undefined;
    const line = win?.line ?? thought.line.map(printPoint);
    return { best: line[0]!, line, chance: winningChance(thought), win, lossIn: thought.lossIn ?? undefined };
  }

  /** What came of the move that was played may be more than the search before it saw. */
  private reconcile(step: Step): void {
    const { move, from, to } = step;
    const [before, after] = [from.standing!, to.standing];
    if (!after) return;
    const asPlayed = { best: move, line: [move, ...after.line], chance: 1 - after.chance };
    if (after.lossIn && !before.win) {
      const proved = { move: parsePoint(move), winIn: after.lossIn + 1 };
      from.standing = { ...asPlayed, win: proofOf(this.think, from.game, proved) };
    } else if (before.best === move && before.win && !isProved(to)) {
      to.standing = {
        ...after,
        best: before.line[1]!,
        line: before.line.slice(1),
        chance: 0,
        lossIn: before.win.winIn - 1,
      };
    } else if (before.best === move && after.win && !before.lossIn) {
      from.standing = this.withoutMove(step);
    } else if (!isProved(from) && asPlayed.chance > before.chance) from.standing = asPlayed;
  }

  /** The search had overlooked how its own choice loses. */
  private withoutMove({ move, from, to }: Step): Standing {
    const others = this.engine
      .glance(from.game)
      .moves.map(({ point }) => point)
      .filter((point) => printPoint(point) !== move);
    const { winIn, line } = to.standing!.win!;
    // Only the block of a four is surely the one move that there was.
    const wasForced = makesFive(from.game, parsePoint(move), to.game.toMove);
    if (wasForced || others.length === 0) {
      return { best: move, line: [move, ...line], chance: 0, lossIn: wasForced ? winIn + 1 : undefined };
    }
    const [best] = rankMoves(from.game, others.slice(0, 6), (game) => this.think(game, { maxNodes: FIRST_LOOK_NODES }));
    return { best: best!.move, line: best!.line, chance: winningChance(best!) };
  }
}

function reviewed(step: Step, index: number): ReviewedMove {
  const { move, from, to } = step;
  const [before, after, colour] = [from.standing!, to.standing, from.game.toMove];
  const verdict = verdictOf(step);
  const forBlack = (chance: number) => rounded(colour === 'black' ? chance : 1 - chance, 3);
  const chance = after ? 1 - after.chance : to.game.outcome === 'draw' ? 0.5 : 1;
  return {
    ply: index + 1,
    colour,
    move,
    best: after ? before.best : move,
    verdict,
    comment: commentOn(from.game, move, verdict, before, after),
    chance: forBlack(chance),
    bestChance: forBlack(verdict === 'best' ? chance : before.chance),
    line: after ? before.line : [move],
    ...(isFault(verdict) && { missed: before.win, allows: after?.win }),
  };
}

export function review(engine: Engine, record: GameRecord & { opening?: Opening }, allowance: Allowance): Review {
  const steps = stepsOf(record);
  engine.forget();
  new Reviewer(engine, steps, allowance).search();
  const moves = steps.map(reviewed);
  const { size, rule, outcome = null } = record.game;
  const opening = record.opening && printOpening(record.opening);
  const summary = summaryOf(moves, record.game);
  return { size, rule, position: positionAt(steps[0]!.from.game), outcome, opening, summary, moves };
}

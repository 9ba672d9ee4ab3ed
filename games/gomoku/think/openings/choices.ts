// What the engine does in an opening.
import { Failure } from '../../../../contracts/messages/failure.ts';
import { type Random, seededRandom } from '../../../../lib/geometry/random.ts';
import { type Colour, emptyPoints, opponentOf, type Point } from '../../rules/board.ts';
import { type Game, play } from '../../rules/game.ts';
import { type Act, act, offersDue, type Opening, pointsFor, stonesDue } from '../../rules/openings/opening.ts';
import type { Step } from '../../rules/openings/steps.ts';
import { unlikeMoves } from '../../rules/openings/symmetry.ts';
import { type Allowance, Purse } from '../coach/purse.ts';
import type { Engine } from '../engine.ts';
import { balancedStones, nearStones, scoreForBlack, sift } from './balance.ts';

/** Nearer to even than this, a score does not tell which colour is better. */
const TOO_CLOSE = 20;
/** Black's scores with a free fifth move. The more offers white asks for, the more of that it takes away. */
const FOURTH_MOVE_TARGETS = [150, 300, 0];

/** By nodes it repeats itself. By time it offers another opening in each game. */
export const decide = (engine: Engine, opening: Opening, allowance: Allowance): Act[] =>
  chooseActs(new Purse(engine, allowance), opening, seededRandom('nodes' in allowance ? 1 : Math.random() * 2 ** 32));

/** The next choice of the player at turn, or all the stones that it is to put down. Spends what the purse has left. */
export function chooseActs(purse: Purse, opening: Opening, random: Random): Act[] {
  const { game, steps } = opening;
  const [step] = steps;
  if (!step) throw new Failure('game-over', 'The opening is over.');
  switch (step.type) {
    case 'place':
      return steps[1]?.type === 'declare' ? placeAndDeclare(purse, opening, random) : place(purse, opening, random);
    case 'take':
      return take(purse, opening, random);
    case 'two-more':
      return [{ type: 'two-more' }];
    case 'declare':
      return [{ type: 'declare', count: evenCount(fifthMoves(purse, game, step.most, purse.left)).count }];
    case 'offer':
      return [offer(fifthMoves(purse, game, offersDue(opening, step), purse.left))];
    case 'pick': {
      const merit = (point: Point, share: number) => -scoreForBlack(purse, play(game, point), share);
      return [
        {
          type: 'pick',
          point: sift(purse, [...opening.offers!], { count: 1, share: purse.left, merit })[0]!.candidate,
        },
      ];
    }
  }
}

function place(purse: Purse, opening: Opening, random: Random): Act[] {
  const places = stonesDue(opening).map((step) => (game: Game) => pointsFor(game, step));
  const points = balancedStones(purse, opening.game, { places, random, share: purse.left });
  return points.map((point) => ({ type: 'place', point }));
}

type Ranked = { candidate: Point; merit: number }[];

/** Black's best, of which no two are alike. White will pick the last. */
function fifthMoves(purse: Purse, game: Game, count: number, share: number): Ranked {
  const near = unlikeMoves(game, nearStones(game, emptyPoints(game)));
  const points = near.length >= count ? near : unlikeMoves(game, emptyPoints(game));
  return sift(purse, points, { count, share, merit: (point, each) => scoreForBlack(purse, play(game, point), each) });
}

const offer = (moves: Ranked): Act => ({ type: 'offer', points: moves.map(({ candidate }) => candidate) });

function evenCount(moves: Ranked): { count: number; lead: number } {
  const leads = moves.map(({ merit }) => Math.abs(merit));
  const lead = Math.min(...leads);
  return { count: leads.indexOf(lead) + 1, lead };
}

/** Of white's likeliest fourth moves, the one that some number of offers makes most even. */
function placeAndDeclare(purse: Purse, { game, steps }: Opening, random: Random): Act[] {
  const { most } = steps[1] as Step & { type: 'declare' };
  const places = [emptyPoints];
  const tries = FOURTH_MOVE_TARGETS.flatMap((target, index) => {
    if (index > 0 && purse.left === 0) return [];
    const [point] = balancedStones(purse, game, { places, random, target, share: 1 / 9 });
    return { point: point!, ...evenCount(fifthMoves(purse, play(game, point!), most, 2 / 9)) };
  });
  const [best] = tries.sort((a, b) => a.lead - b.lead);
  return [
    { type: 'place', point: best!.point },
    { type: 'declare', count: best!.count },
  ];
}

const taking = (colour: Colour): Act[] => [{ type: 'take', colour }];
const better = (scoreOfBlack: number) => taking(scoreOfBlack > 0 ? 'black' : 'white');

function take(purse: Purse, opening: Opening, random: Random): Act[] {
  const { game } = opening;
  const [step, next] = opening.steps as [Step & { type: 'take' }, Step?];
  const instead = step.or?.[0];
  if (instead?.type === 'offer') {
    const moves = fifthMoves(purse, game, offersDue(opening, instead), purse.left);
    if (moves.at(-1)!.merit > TOO_CLOSE) return [offer(moves)];
  }
  // Whoever places the next stone can at best make the game even, since the other then chooses.
  if (next?.type === 'place') return taking(opponentOf(next.by));
  if (next?.type === 'offer') return better(fifthMoves(purse, game, opening.declared!, purse.left).at(-1)!.merit);

  const score = scoreForBlack(purse, game, purse.left / 2);
  if (instead?.type !== 'two-more' || Math.abs(score) >= TOO_CLOSE) return better(score);
  // An even offer may have been prepared at home. Two more stones put an end to that.
  return [{ type: 'two-more' }, ...place(purse, act(opening, { type: 'two-more' }), random)];
}

// The part of a game in which the players settle who has which colour.
import { Failure } from '../../../../contracts/messages/failure.ts';
import { type Colour, emptyPoints, opponentOf, type Point, printPoint, samePoint } from '../board.ts';
import { type Game, newGame, play, type Variant } from '../game.ts';
import { isForRenju, type OpeningRule, type Step, STEPS } from './steps.ts';
import { unlikeMoves } from './symmetry.ts';

export type Act =
  | { type: 'place' | 'pick'; point: Point }
  | { type: 'take'; colour: Colour }
  | { type: 'two-more' }
  | { type: 'declare'; count: number }
  | { type: 'offer'; points: Point[] };

/** Only the functions of this file make one. */
export interface Opening {
  readonly rule: OpeningRule;
  readonly game: Game;
  readonly acts: readonly Act[];
  /** Those still to come. With none left, the game goes on as any other. */
  readonly steps: readonly Step[];
  /** The colour that the player who began holds now. */
  readonly opener: Colour;
  /** How many fifth moves white has asked for. */
  readonly declared?: number;
  readonly offers?: readonly Point[];
}

/** Taraguchi-10's fifth stone may lie anywhere in the central 9x9. */
const LEAST_RENJU_SIZE = 9;

export function newOpening(rule: OpeningRule, variant: Variant = {}): Opening {
  const game = newGame({ size: variant.size, rule: variant.rule ?? (isForRenju(rule) ? 'renju' : undefined) });
  if (isForRenju(rule) && (game.rule !== 'renju' || game.size % 2 === 0 || game.size < LEAST_RENJU_SIZE)) {
    throw new Failure('unsupported', `The ${rule} opening is for Renju, on a board of 9x9 or more that has a centre.`);
  }
  return { rule, game, acts: [], steps: STEPS[rule], opener: 'black' };
}

const refuse = (message: string) => new Failure('illegal-move', message);

export function act(opening: Opening, done: Act): Opening {
  const [step, ...steps] = stepsFor(opening, done);
  const { game } = opening;
  const next = { ...opening, steps, acts: [...opening.acts, done] };
  switch (done.type) {
    case 'place':
      if (!isWithinReach(game, step!, done.point)) throw outOfReach(game, step!);
      return { ...next, game: play(game, done.point) };
    case 'take':
      return done.colour === step!.by ? next : { ...next, opener: opponentOf(opening.opener) };
    case 'two-more':
      return next;
    case 'declare': {
      const { most } = step as Step & { type: 'declare' };
      if (Number.isInteger(done.count) && done.count >= 1 && done.count <= most)
        return { ...next, declared: done.count };
      throw refuse(`White may ask for 1 to ${most} fifth moves, not ${done.count}.`);
    }
    case 'offer':
      requireOffers(game, done.points, offersDue(opening, step!));
      return { ...next, offers: done.points };
    case 'pick':
      if (opening.offers!.some((point) => samePoint(point, done.point)))
        return { ...next, game: play(game, done.point) };
      throw refuse(`${printPoint(done.point)} is not among the fifth moves on offer.`);
  }
}

export const after = (opening: Opening, acts: readonly Act[]): Opening => acts.reduce(act, opening);

export const offersDue = ({ declared }: Opening, step: Step): number =>
  (step.type === 'offer' && step.count) || declared!;

/** Where the stone of a step may go. */
export const pointsFor = (game: Game, step: Step): Point[] =>
  emptyPoints(game).filter((point) => isWithinReach(game, step, point));

/** The stones that the player at turn puts down before anyone chooses anything. */
export function stonesDue({ steps }: Opening): Step[] {
  const end = steps.findIndex(({ type }) => type !== 'place');
  return steps.slice(0, Math.max(0, end));
}

function stepsFor({ steps, rule }: Opening, { type }: Act): readonly Step[] {
  const [step] = steps;
  if (!step) throw refuse('The opening is over.');
  const ways = step.type === 'take' && step.or ? [steps, step.or] : [steps];
  const way = ways.find(([first]) => first!.type === type);
  if (way) return way;
  throw refuse(`Here ${rule} calls for ${ways.map(([first]) => `"${first!.type}"`).join(' or ')}, not "${type}".`);
}

const reachOf = (step: Step) => (step.type === 'place' ? step.reach : undefined) ?? Infinity;

function isWithinReach({ size }: Game, step: Step, { column, row }: Point): boolean {
  const centre = (size - 1) / 2;
  return Math.max(Math.abs(column - centre), Math.abs(row - centre)) <= reachOf(step);
}

function outOfReach({ stones }: Game, step: Step): Failure {
  const side = 2 * reachOf(step) + 1;
  return refuse(
    `Move ${stones.length + 1} must lie ${side === 1 ? 'on the centre' : `in the central ${side}x${side}`}.`,
  );
}

function requireOffers(game: Game, points: Point[], count: number): void {
  if (points.length !== count) throw refuse(`Black must offer ${count} fifth moves, not ${points.length}.`);
  for (const point of points) play(game, point);
  const unlike = unlikeMoves(game, points);
  const twin = points.find((point, index) => point !== unlike[index]);
  if (twin) throw refuse(`${printPoint(twin)} is the same as an earlier offer, by symmetry.`);
}

// An opening as a match keeps it: its stones are among the moves, and its choices are beside them. Free of zod.
import type { Match } from '../../schemas/match.ts';
import { COLOURS, opponentOf } from '../board.ts';
import { parsePoint } from '../formats/move-list.ts';
import { gameOf } from '../position.ts';
import { type Act, act, newOpening, type Opening } from './opening.ts';

export const TABLE_OPENINGS = ['swap2', 'swap'] as const;

export const CHOICES = [...COLOURS, 'two-more'] as const;
export type Choice = (typeof CHOICES)[number];

type Played = Pick<Match, 'opening' | 'choices' | 'size' | 'rule' | 'position' | 'moves' | 'colour'>;

const actOf = (choice: Choice): Act => (choice === 'two-more' ? { type: choice } : { type: 'take', colour: choice });

export const choicesIn = (acts: readonly Act[]): Choice[] =>
  acts.flatMap((done) => (done.type === 'take' ? done.colour : done.type === 'two-more' ? done.type : []));

/** Undefined if the game has no opening rule, or did not begin on an empty board. */
export function openingOf({ opening: name, choices = [], size, rule, position, moves }: Played): Opening | undefined {
  if (!name || !position || position.black.length + position.white.length > 0) return undefined;
  const stones = moves.map((move): Act => ({ type: 'place', point: parsePoint(move) }));
  const chosen = choices.map(actOf);
  for (let opening = newOpening(name, { size, rule }); ;) {
    const [step] = opening.steps;
    const next = step && (step.type === 'place' ? stones : chosen).shift();
    if (!next) return opening;
    opening = act(opening, next);
  }
}

export const isInOpening = (played: Played): boolean => !!openingOf(played)?.steps.length;

/** Whether the robot's side is to move or to choose. In an opening that may be with a stone of either colour. */
export const isRobotsTurn = (played: Played): boolean =>
  (openingOf(played)?.steps[0]?.by ?? gameOf(played).toMove) === played.colour;

/** What the player at turn can choose from; nothing if a stone is due. */
export function choicesOpen(played: Played): readonly Choice[] {
  const step = openingOf(played)?.steps[0];
  return step?.type !== 'take' ? [] : step.or ? CHOICES : COLOURS;
}

/** Drops the choices that came after stones which are no longer there, and gives the robot the colour that follows. */
export function settled(match: Match): Match {
  if (!match.firstColour) return match;
  const { acts = [], opener = 'black' } = openingOf(match) ?? {};
  return { ...match, choices: choicesIn(acts), colour: match.firstColour === 'black' ? opener : opponentOf(opener) };
}

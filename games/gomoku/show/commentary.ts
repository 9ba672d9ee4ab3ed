// A match in the words of the person who plays it, for the CLI and the console alike.
import type { Job } from '../../../contracts/jobs/job.ts';
import { type Colour, opponentOf } from '../rules/board.ts';
import { type Choice, isInOpening, openingOf } from '../rules/openings/at-table.ts';
import { stonesDue } from '../rules/openings/opening.ts';
import type { Match } from '../schemas/match.ts';
import type { Analysis } from '../schemas/messages.ts';

/** The engine's score is the log-odds of a win times this, and a rank likewise the logarithm of a likelihood. */
export const SCORE_SCALE = 200;

export const personIn = ({ colour }: Pick<Match, 'colour'>): Colour => opponentOf(colour);

/** From 0 to 1, for the side that the analysis is for. */
export const winningChance = ({ score }: Pick<Analysis, 'score'>): number => 1 / (1 + Math.exp(-score / SCORE_SCALE));

/** A job's outcome is that of the stones that the robot places. */
export function narrateResult(outcome: string | undefined, match: Partial<Match> = {}): string | undefined {
  const [Rival, rival] = match.friend ? ['Your friend', 'your friend'] : ['The robot', 'the robot'];
  if (outcome === 'won') return match.resigned ? `You resigned, so ${rival} has won.` : `${Rival} has won.`;
  if (outcome === 'lost') return match.friendResigned ? 'Your friend resigned, so you have won.' : 'You have won.';
  if (outcome === 'cleared') return 'The board is clear.';
  return outcome === 'drawn' ? 'It is a draw.' : undefined;
}

/** `assessment` is from before the robot's move, and is told as it stands after it. */
export function narrateAssessment(assessment: Analysis): string {
  const { winIn, lossIn } = assessment;
  const within = (plies: number) => (plies < 4 ? 'with the next move' : `within ${Math.floor(plies / 2)} moves`);
  if (winIn === 1) return 'The robot has found five in a row.';
  if (winIn) return `The robot can force a win ${within(winIn)}.`;
  if (lossIn) return `You can force a win ${within(lossIn)}.`;
  const chance = winningChance(assessment);
  const lead = Math.abs(chance - 0.5);
  if (lead < 0.1) return 'The game is even.';
  const margin = lead < 0.22 ? 'slightly ahead' : lead < 0.4 ? 'ahead' : 'far ahead';
  return `${chance > 0.5 ? 'The robot is' : 'You are'} ${margin}.`;
}

export function narrateHint({ move, winIn, lossIn }: Analysis): string {
  if (winIn) return `Hint: ${move} wins ${winIn === 1 ? 'at once' : `within ${Math.ceil(winIn / 2)} moves`}.`;
  return `Hint: ${move}${lossIn ? ' holds out longest' : ''}.`;
}

export const narrateChoices = (choices: readonly Choice[]): string =>
  `Take black or white${choices.includes('two-more') ? ', or place two more stones and leave the choice' : ''}. White moves next.`;

export const narrateChoice = (choice: Choice): string => (choice === 'two-more' ? 'to place two more stones' : choice);

/** Undefined unless stones of an opening are due. */
export function narrateStonesDue(played: Parameters<typeof openingOf>[0]): string | undefined {
  const opening = openingOf(played);
  const stones = ['a black stone', 'a white stone and a black one', 'a black stone, a white one and a black one'];
  const due = opening && stones[stonesDue(opening).length - 1];
  return due && `For the opening, place ${due}`;
}

const narrateSide = (match: Match) =>
  match.opening && (!match.position || isInOpening(match)) ? match.opening : personIn(match);

const rivalIn = ({ friend, level }: Match, program?: string) =>
  friend ? 'a friend' : program ? `the program ${program}` : `level ${level}`;

export function narrateSettings(match: Match, { programs, duel }: Pick<Job, 'programs' | 'duel'> = {}): string {
  if (match.tidy) return 'The robot takes the stones off the board.';
  const who = duel
    ? `${duel.players[0].name} plays black against ${duel.players[1].name}`
    : `You play ${narrateSide(match)} against ${rivalIn(match, programs?.solver)}`;
  return `${who}, by the ${match.rule} rule.`;
}

import { capitalised, count } from '../../../contracts/jobs/narration.ts';
import type { Colour } from '../rules/board.ts';
import { positionAt } from '../rules/position.ts';
import type { Candidate, Exercise, Review } from '../schemas/coach.ts';
import { winningChance } from '../show/commentary.ts';
import { positionsOf } from './positions.ts';
import { INACCURACY, isBlunder } from './verdicts.ts';

/** One for each blunder, of that colour or of both. */
export function exercisesIn(review: Review, player?: Colour): Exercise[] {
  const { size, rule, moves } = review;
  const positions = positionsOf(review);
  return moves.flatMap(({ colour, move, best, verdict, line, missed, allows }, index) => {
    if (!isBlunder(verdict) || best === move || (player ?? colour) !== colour) return [];
    const goal = missed ? 'win' : allows ? 'defend' : 'improve';
    return { size, rule, position: positionAt(positions[index]!), goal, solution: missed?.line ?? line, played: move };
  });
}

export function taskOf({ position, goal, solution, played }: Exercise): string {
  const player = capitalised(position.toMove);
  if (goal === 'win') return `${player} to play, and win in ${count(Math.ceil(solution.length / 2), 'move')}.`;
  return `${player} played ${played}, ${goal === 'defend' ? 'and lost by force. Find a defence' : 'a mistake. Find a better move'}.`;
}

/**
 * Whether a move that is not the solution's will do as well. `answer` is the opponent's best reply to it, and
 * `answerToSolution` that to the solution.
 */
export function willDo({ goal }: Exercise, answer: Candidate, answerToSolution?: Candidate): boolean {
  if (goal === 'win') return answer.lossIn !== null;
  if (answer.winIn !== null) return false;
  return !answerToSolution || winningChance(answer) - winningChance(answerToSolution) < INACCURACY;
}

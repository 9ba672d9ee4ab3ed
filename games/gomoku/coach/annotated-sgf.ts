import { capitalised } from '../../../contracts/jobs/narration.ts';
import { parsePoint } from '../rules/formats/move-list.ts';
import { printSgf, type SgfNote } from '../rules/formats/sgf.ts';
import type { Review, ReviewedMove, Verdict } from '../schemas/coach.ts';
import { positionsOf } from './positions.ts';
import { percent } from './sentences.ts';
import { isFault, VERDICT_WORDS } from './verdicts.ts';

/** SGF's own marks for a doubtful, a bad and a very bad move. */
const MARKS: Partial<Record<Verdict, Record<string, string>>> = {
  inaccuracy: { DO: '' },
  mistake: { BM: '1' },
  'missed-win': { BM: '2' },
  losing: { BM: '2' },
};

function noteOn(reviewed: ReviewedMove, index: number, all: ReviewedMove[]): SgfNote {
  const { colour, move, best, verdict, comment, chance, line, missed, allows } = reviewed;
  const variation = (points: string[], comment: string) => ({ points: points.map(parsePoint), comment });
  const variations = [];
  if (isFault(verdict) && best !== move) {
    variations.push(variation(missed?.line ?? line, missed ? `${capitalised(colour)} wins by force.` : 'Better.'));
  }
  // A punishment branches from the answer to the move, so the last move's must repeat that move.
  const punishment = missed ? undefined : all[index - 1]?.allows;
  if (punishment) variations.push(variation(punishment.line, `${capitalised(colour)} wins by force.`));
  if (allows && index === all.length - 1) variations.push(variation([move, ...allows.line], 'This loses by force.'));
  const text = `${VERDICT_WORDS[verdict].name}. ${comment} Black's chance: ${percent(chance)}.`;
  return { properties: { ...MARKS[verdict], C: text }, variations };
}

/** The game is the main line. Each better move and each proof is a variation. */
export const annotatedSgf = (review: Review): string =>
  printSgf(positionsOf(review).at(-1)!, {
    played: review.moves.length,
    about: { CA: 'UTF-8', ...(review.opening && { ON: review.opening }), C: review.summary },
    notes: review.moves.map(noteOn),
  });

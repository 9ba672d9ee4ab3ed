import type { z } from 'zod';
import { Failure, isFailure, validate } from '../../contracts/messages/failure.ts';
import { LARGEST_ANSWER_BYTES, type ProgramAnswer, type QuestionKind } from '../../contracts/programs/program.ts';
import { printable } from '../system/printable.ts';

/** A malformed answer can have thousands of faults, and the sentence goes into a journal. */
const LONGEST_REASON = 400;

/** The rules. It throws `illegal-move` or `wrong-reading`, with a sentence that says what is wrong. */
export type Check<Kind extends QuestionKind> = (answer: z.output<Kind['answer']>) => unknown;

/** The answer, if it has the right form and passes the check. Otherwise the failure names the program. */
export async function acceptedAnswer<Kind extends QuestionKind>(
  program: string,
  kind: Kind,
  { answer, error }: Omit<ProgramAnswer, 'id'>,
  check?: Check<Kind>,
): Promise<z.output<Kind['answer']>> {
  const refusal = (reason: string, code: 'bad-answer' | 'wrong-reading' = 'bad-answer') =>
    new Failure(code, `The program ${program} ${printable(reason).slice(0, LONGEST_REASON)}`).withRemedy('resume');
  if (error !== undefined) throw refusal(`has no answer: ${JSON.stringify(error)}.`);
  if (Buffer.byteLength(JSON.stringify(answer ?? null)) > LARGEST_ANSWER_BYTES) {
    throw refusal(`gave an answer of more than ${LARGEST_ANSWER_BYTES} bytes.`);
  }
  try {
    const valid = validate<Kind['answer']>(kind.answer, answer, 'The answer', 'bad-answer');
    await check?.(valid);
    return valid;
  } catch (fault) {
    if (isFailure(fault, 'wrong-reading')) throw refusal(`misread the picture. ${fault.message}`, 'wrong-reading');
    throw isFailure(fault, 'bad-answer', 'illegal-move') ? refusal(`answered wrongly. ${fault.message}`) : fault;
  }
}

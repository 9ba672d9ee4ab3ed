import { z } from 'zod';
import type { Job, JobEvent } from '../../contracts/jobs/job.ts';
import { Frame } from '../../contracts/pictures/frame.ts';
import { LoanSettings, MotionResult, Note } from '../../contracts/programs/table.ts';

const Begun = z.object({
  step: z.int(),
  digest: z.string().describe('Of the request, to tell a repeat of it from another with the same number.'),
});

export const LoanEntry = z.discriminatedUnion('type', [
  z.object({ type: z.literal('looked'), frame: Frame }),
  z.object({ type: z.literal('step-begun'), ...Begun.shape, purpose: z.string() }),
  z.object({ type: z.literal('step-ended'), step: z.int(), result: MotionResult }),
  z.object({ type: z.literal('noted'), ...Note.shape }),
]);
export type LoanEntry = z.infer<typeof LoanEntry>;

export const Loan = LoanSettings.extend({
  entries: z.int().describe('How many looks, steps, notes and requests the journal holds.'),
  steps: z.int().describe('How many were begun.'),
  last: Begun.extend({ purpose: z.string(), result: MotionResult.optional() })
    .optional()
    .describe('The latest step. It has no result while it is under way, or if it was broken off.'),
});
export type Loan = z.infer<typeof Loan>;

export type LoanJob = Job & { loan?: Loan };

export function advanceLoan(loan: Loan, entry: LoanEntry | JobEvent): Loan {
  const entries = loan.entries + 1;
  if (['looked', 'noted', 'asked'].includes(entry.type)) return { ...loan, entries };
  if (entry.type === 'step-ended') return { ...loan, last: { ...loan.last!, result: entry.result } };
  if (entry.type !== 'step-begun') return loan;
  const { step, digest, purpose } = entry;
  return { ...loan, entries, steps: loan.steps + 1, last: { step, digest, purpose } };
}

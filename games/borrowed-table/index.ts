// A job whose loop is a program outside the lab. Its subjects are in contracts/, where clients find them.
import { defineGame } from '../../contracts/games/definition.ts';
import { KnownGame } from '../../contracts/games/installed.ts';
import { BORROWED_TABLE, LoanSettings } from '../../contracts/programs/table.ts';
import { advanceLoan, Loan, LoanEntry, type LoanJob } from './journal.ts';

const Settings = LoanSettings.extend({
  setUpFor: KnownGame.optional().meta({ ...LoanSettings.shape.setUpFor.meta() }),
});

export default defineGame<LoanEntry, LoanJob>({
  name: BORROWED_TABLE,
  title: 'Borrowed table',
  tool: 'stylus',
  canReferee: true,
  setUpFor: ({ loan }) => (loan as LoanSettings | undefined)?.setUpFor,
  fields: {
    settings: { loan: Settings.optional() },
    job: { loan: Loan.optional().describe('Of a borrowed table.') },
  },
  entries: LoanEntry,
  begin: ({ loan = {} }) => ({ loan: { ...LoanSettings.parse(loan), entries: 0, steps: 0 } }),
  advance: ({ loan }, entry) => ({ loan: advanceLoan(loan!, entry) }),
  phaseOf: ({ type }, { loan }) => (loan?.last && !loan.last.result && type !== 'looked' ? 'act' : undefined),
});

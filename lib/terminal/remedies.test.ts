import { expect, test } from 'vitest';
import { withAdvice } from './remedies.ts';

test('a failure keeps its remedy, and gains its words, however deep it lies', () => {
  const error = { code: 'stopped', message: 'It is stopped.', remedy: [{ action: 'reset' }, { action: 'newer' }] };
  expect(withAdvice({ rigs: [{ job: { error }, pose: null }] }).rigs).toEqual([
    { job: { error: { ...error, message: 'It is stopped. When it is safe, run "tablehand reset".' } }, pose: null },
  ]);
});

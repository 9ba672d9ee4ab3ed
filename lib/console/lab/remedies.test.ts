import { expect, test } from 'vitest';
import { rigBusy } from '../../../contracts/jobs/job.ts';
import { Failure, problemOf } from '../../../contracts/messages/failure.ts';
import { explain, isCuredBySetUp, remedyIn } from './remedies.ts';

const uncalibrated = problemOf(new Failure('not-calibrated', 'Not calibrated.').withRemedy('teach', 'calibrate'));
const stored = { code: 'not-calibrated', message: 'Not calibrated; run "tablehand calibrate".' };

test.each([
  [problemOf(rigBusy({ rig: 'sim', job: 'a1' })), /^Rig sim is busy with job a1.* press Pause\.$/],
  [uncalibrated, /^Not calibrated\. Teach the rig under Set up\. Calibrate under Set up\.$/],
  [{ ...stored, remedy: [{ action: 'of-a-later-release' }] }, /^Not calibrated; run "tablehand calibrate"\.$/],
])('advice names what the console has, and a message stays as it is: %j', (problem, words) => {
  expect(explain(problem)).toMatch(words);
});

test('buttons follow from the remedy alone', () => {
  const wrongTool = problemOf(new Failure('wrong-tool', 'Swap them.').withRemedy({ action: 'fit', of: 'suction' }));
  expect(remedyIn(wrongTool, 'fit').of).toBe('suction');
  expect([uncalibrated, stored, wrongTool].map(isCuredBySetUp)).toEqual([true, false, false]);
});

import { expect, test } from 'vitest';
import { rigBusy } from '../../contracts/jobs/job.ts';
import { inConsoleWords, toolToFitIn } from '../../lib/console/wording.ts';

test.each([
  [rigBusy({ rig: 'sim', job: 'a1' }).message, 'Rig sim is busy with job a1; wait for it, or press Pause.'],
  ['Not calibrated; run "tablehand teach", then "tablehand calibrate".', 'Not calibrated; go through Set up.'],
  ['Lower it with "tablehand jog", then run "tablehand home --here z".', 'Lower it under Set up, and home there.'],
  ['Xvfb is missing; run "tablehand setup".', 'Xvfb is missing; run "tablehand setup".'],
])('advice names what the console has, and a command only where it has nothing: %s', (message, words) => {
  expect(inConsoleWords(message)).toBe(words);
});

test('advice to fit a tool leads to a button for that tool', () => {
  expect(toolToFitIn(inConsoleWords('Swap them, then run "tablehand fit suction".'))).toBe('suction');
});

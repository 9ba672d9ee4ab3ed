import { expect, test } from 'vitest';
import { Failure } from '../../../contracts/messages/failure.ts';
import { solvePuzzle } from '../subjects.ts';
import { solve } from '../think/solve.ts';
import { readerOfLook } from './faint-marks.ts';
import { visitsOf } from './tap-plan.ts';

const PUZZLE = { game: 'lightup', id: '2x2:2c' };
const [UNPLAYED, BEGUN, SPOILT] = [
  ['..', '..'],
  ['.L', '..'],
  ['..', '.L'],
];
const LEFT = visitsOf(solve(PUZZLE, 1000).gestures);
const ALL_TAPPED = { left: LEFT, tapped: LEFT };

/** What becomes of each picture of a look, where vision is unsure of all, and leans to these marks. */
async function outcomes(round, leanings) {
  let marks;
  const read = readerOfLook(async (contract, { hints, puzzle }) => {
    if (contract === solvePuzzle) return { decision: solve(puzzle, 1000) };
    if (hints.keepDoubts) return { scene: { ...PUZZLE, marks } };
    throw new Failure('unsure', 'In doubt.', { ...PUZZLE, marks, questions: [] });
  }, round);
  const results = [];
  for (marks of leanings)
    results.push(
      await read({ id: 'frame' }, PUZZLE).then(
        (scene) => scene.marks,
        ({ code }) => code,
      ),
    );
  return results;
}

test('an unclear mark is taken at the last look, if it is where the job has tapped', async () => {
  expect(await outcomes(ALL_TAPPED, [BEGUN, BEGUN, BEGUN])).toEqual(['unsure', 'unsure', BEGUN]);
});

test.each([
  ['nothing explains it', ALL_TAPPED, [SPOILT, SPOILT, SPOILT]],
  ['it has not been tapped yet', { left: LEFT, tapped: [] }, [BEGUN, BEGUN, BEGUN]],
  ['the looks disagree', ALL_TAPPED, [BEGUN, UNPLAYED, BEGUN]],
  ['the job has not seen the screen yet', undefined, [BEGUN, BEGUN, BEGUN]],
])('it stays a doubt if %s', async (_, round, leanings) => {
  expect(await outcomes(round, leanings)).toEqual(['unsure', 'unsure', 'unsure']);
});

import { expect, test } from 'vitest';
import { EXAMPLES, SAMPLES } from '../../bench/samples.ts';
import { puzzleNames, puzzleOf } from '../../schemas/names.ts';
import { solve } from '../solve.ts';
import { hintFor } from './hint.ts';

const BUDGET_MS = 60_000;
const hint = (puzzle) => hintFor(puzzle, BUDGET_MS).hint;
const SUDOKU = { game: 'solo', id: '3x3:5_3b7d6b1_9_5d9_8d6a8c6c3_4b8a3b1_7c2c6a6d2_8d4_1_9b5d8b7_9' };
const withFirstRow = (row) => ({ ...SUDOKU, marks: [row, ...Array(8).fill('.........')] });

const MARKED = puzzleNames().filter((game) => SAMPLES.get(game).play && !puzzleOf(game).cluesMove);

test.each(MARKED)('%s: hints are new steps, and never a clue or a mistake', (game) => {
  const puzzle = { game, id: EXAMPLES[game][0] };
  const first = hint(puzzle);
  const second = hint({ ...puzzle, marks: first.marks });
  expect([first.kind, second.kind]).toEqual(['step', 'step']);
  expect(second.at).not.toEqual(first.at);
  // With just the hinted places left empty, there is still something to do.
  const { solution } = solve(puzzle, BUDGET_MS);
  const rest = solution.map((row, y) => row.replace(/./g, (letter, x) => (first.marks[y][x] === '.' ? letter : '.')));
  expect(solve({ ...puzzle, marks: rest }, BUDGET_MS).gestures).not.toEqual([]);
});

test('hints alone solve a puzzle, and say which steps need a trial', () => {
  const puzzle = { game: 'dominosa', id: EXAMPLES.dominosa[0] };
  const efforts = [];
  for (let next = hint(puzzle); next.kind !== 'solved'; next = hint({ ...puzzle, marks: next.marks }))
    expect(efforts.push(next.effort)).toBeLessThanOrEqual(28);
  expect(efforts).toHaveLength(28);
  expect([efforts[0], efforts.at(-1)]).toEqual(['trial', 'direct']);
});

test('the step in a Sudoku is a cell that the clues alone decide', () => {
  const { at, value, effort, message } = hint(SUDOKU);
  const [row, column] = [Math.floor(at[1]), Math.floor(at[0])];
  expect(solve(SUDOKU, BUDGET_MS).solution[row][column]).toBe(value);
  expect(effort).toBe('direct');
  expect(message).toContain(`Row ${row + 1}, column ${column + 1} must be ${value}.`);
  // The cells with one candidate, and those that are a digit's only place in a row, column or block.
  expect('0,5 0,7 2,4 2,6 4,2 4,4 4,6 5,2 5,6 6,0 6,5 6,8 7,1 7,6 7,7 8,6').toContain(`${row},${column}`);
});

test('a wrong mark comes before any step, and a note that is right is none', () => {
  expect(hint(withFirstRow('..41.....'))).toEqual({
    kind: 'mistake',
    at: [3.5, 0.5],
    message: 'The mark at row 1, column 4 is wrong.',
  });
  const tents = { game: 'tents', id: '3x2:_ac,1,0,1,0,2' };
  expect(hint({ ...tents, marks: ['.x.', '.x.'] }).message).toContain('must be a tent');
  expect(hint({ ...tents, marks: ['...', 'x..'] })).toMatchObject({ kind: 'mistake', at: [0.5, 1.5] });
});

test('in a sequence of moves, the hint is the next one', () => {
  expect(hint({ game: 'fifteen', id: '2x2:1,2,0,3' })).toEqual({
    kind: 'move',
    at: [1.5, 1.5],
    gestures: [{ type: 'tap', x: 1.5, y: 1.5 }],
    message: 'Tap row 2, column 2 once.',
  });
});

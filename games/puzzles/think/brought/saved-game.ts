import { count } from '../../../../contracts/jobs/narration.ts';
import { Failure } from '../../../../contracts/messages/failure.ts';
import { badId, cellAt, cellsOf, EMPTY, toRows } from '../../rules/grid.ts';
import { NOTATIONS } from '../../rules/notations.ts';
import { type PuzzleName, puzzleNames, puzzleOf } from '../../schemas/names.ts';
import type { Brought } from './index.ts';

const STEPS = ['MOVE', 'SOLVE', 'RESTART'];

/** A pasted one may come after a greeting. */
export const isSavedGame = (text: string): boolean => text.includes('SAVEFILE:');

/** Each line is a name, the length of its value, and the value, with colons between them. */
const fieldsOf = (text: string) =>
  text.split(/[\r\n]+/).flatMap((line) => {
    const [, name, length, value] = /^\s*([A-Z]+)\s*:(\d+):(.*)$/.exec(line) ?? [];
    return name ? { name, value: value!.trim(), isWhole: value!.trim().length === Number(length) } : [];
  });

export function parseSavedGame(text: string): Brought {
  const fields = fieldsOf(text);
  function valueOf(wanted: string): string {
    const [field, ...others] = fields.filter(({ name }) => name === wanted);
    if (others.length > 0) throw badId('This holds several saved games; give one at a time.');
    if (!field?.isWhole) throw badId(`This saved game is damaged: its ${wanted} line is missing or has been changed.`);
    return field.value;
  }
  const title = valueOf('GAME');
  const game = puzzleNames().find((name) => puzzleOf(name).title === title);
  if (!game)
    throw new Failure('unsupported', `This is a saved game of "${title.slice(0, 40)}", which is not installed.`);

  // Moves that were undone stay in the file, after the position.
  const made = Number(valueOf('STATEPOS')) - 1;
  const steps = fields.filter(({ name }) => STEPS.includes(name)).slice(0, made);
  if (steps.length !== made) throw badId('This saved game is damaged: some of its moves are missing.');
  const moves = steps.slice(steps.findLastIndex(({ name }) => name === 'RESTART') + 1);
  const id = `${valueOf('CPARAMS')}:${valueOf('DESC')}`;
  if (moves.length === 0) return { game, text: id, notes: [] };

  const marks = moves.every(({ isWhole }) => isWhole)
    ? marksAfter(
        game,
        id,
        moves.map(({ value }) => value),
      )
    : undefined;
  const note = marks
    ? `The saved game has ${count(moves.length, 'move')}. The answer goes on from there, and puts right any mistake.`
    : `The saved game has ${count(moves.length, 'move')}, which Tablehand leaves out. The answer starts from the beginning, so choose Restart in the app first.`;
  return { game, text: id, marks, notes: [note] };
}

/** Undefined unless every move is understood. */
function marksAfter(game: PuzzleName, id: string, moves: string[]): string[] | undefined {
  const notation = NOTATIONS.require(game, 'notation');
  const puzzle = notation.parseId(id);
  const marks = cellsOf(puzzle).map(() => EMPTY);
  for (const move of moves) {
    const changes = notation.readMove?.(move, puzzle);
    if (!changes) return undefined;
    for (const [x, y, mark] of changes) {
      const cell = cellAt(puzzle, [x, y]);
      if (cell === undefined) return undefined;
      marks[cell] = mark;
    }
  }
  return toRows(marks, puzzle.width);
}

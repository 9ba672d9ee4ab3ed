import { count } from '../../../../contracts/jobs/narration.ts';
import { Failure } from '../../../../contracts/messages/failure.ts';
import { badId } from '../../rules/grid.ts';
import { puzzleNames, puzzleOf } from '../../schemas/names.ts';
import type { Brought } from './index.ts';

const STEPS = ['MOVE', 'SOLVE', 'RESTART'];

export const isSavedGame = (text: string): boolean => /^\s*SAVEFILE:/.test(text);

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
  const steps = fields.filter(({ name }) => STEPS.includes(name)).slice(0, Number(valueOf('STATEPOS')) - 1);
  const moves = steps.length - 1 - steps.findLastIndex(({ name }) => name === 'RESTART');
  const note = `The saved game has ${count(moves, 'move')}, which Tablehand leaves out. The gestures are for the puzzle as it was dealt, so choose Restart in the app first.`;
  return { game, text: `${valueOf('CPARAMS')}:${valueOf('DESC')}`, notes: moves > 0 ? [note] : [] };
}

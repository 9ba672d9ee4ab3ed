// What Simon Tatham's puzzles share. Each has a folder of its own beside this file.
import { z } from 'zod';
import { defineGame, type Family, type FamilyMember } from '../../contracts/games/definition.ts';
import * as questions from './questions.ts';
import { advancePuzzle, PuzzleEvent, PuzzleSettings, PuzzleState } from './schemas/journal.ts';
import { FAMILY, type PuzzleDefinition } from './schemas/names.ts';
import { SIMULATED } from './simulate/fields.ts';
import * as subjects from './subjects.ts';

const puzzles: Family = {
  ...defineGame({
    name: FAMILY,
    title: 'Puzzles',
    tool: 'stylus',
    taps: true,
    fields: {
      settings: PuzzleSettings.shape,
      job: PuzzleState.shape,
      photoQuery: {
        ...PuzzleSettings.shape,
        hint: z.stringbool().optional().describe('For a puzzle: give a hint, and draw only that.'),
      },
      ...SIMULATED,
    },
    entries: PuzzleEvent,
    subjects,
    questions,
    passedOn: ['puzzle', 'scene', 'decision'],
    vetDeal: ({ game, id }, call) =>
      id === undefined ? undefined : call(subjects.solvePuzzle, { puzzle: { game, id } }),
    begin: (queued) => PuzzleSettings.parse(queued),
    advance: advancePuzzle,
    phaseOf({ type }, before) {
      if (type === 'decided' || type === 'program-answered' || type === 'planned') return 'think';
      return before.gesturesLeft > 0 && type !== 'seen' ? 'act' : undefined;
    },
  }),
  folder: new URL('./', import.meta.url).href,
};

export function definePuzzle(puzzle: PuzzleDefinition): FamilyMember {
  // Nothing checks the types of a puzzle from outside.
  if (typeof puzzle.preset !== 'string') throw new Error('A puzzle needs a preset, such as "7x7".');
  return { ...puzzle, family: puzzles };
}

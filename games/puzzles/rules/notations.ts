import { Failure } from '../../../contracts/messages/failure.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { Members } from '../members.ts';
import type { PuzzleName } from '../schemas/names.ts';
import type { Notation } from './notation.ts';

export const NOTATIONS = await Members.load<Notation>('rules');

/** Checks a game ID, and gives its grid's size and its usual spelling. */
export function describeId(game: PuzzleName, id: string): GridSize & { id: string } {
  const notation = NOTATIONS.require(game, 'notation');
  const puzzle = notation.parseId(id);
  return { id: notation.printId(puzzle), width: puzzle.width, height: puzzle.height };
}

/** Whose form an unnamed ID has, and what each other puzzle finds wrong with it. `game` is there if that settles it. */
export function matchForms(id: string) {
  const faults = new Map([...NOTATIONS].map(([game, notation]) => [game, faultOf(() => notation.parseId(id))]));
  const fitting = [...faults.keys()].filter((game) => !faults.get(game));
  const claimants = [...faults.keys()].filter((game) => NOTATIONS.get(game)!.claims?.test(id));
  const only = fitting.length === 1 && !NOTATIONS.get(fitting[0]!)!.isLoose ? fitting[0] : undefined;
  return { game: claimants.find((game) => fitting.includes(game)) ?? only, fitting, claimants, faults };
}

export function faultOf(attempt: () => unknown): Failure | undefined {
  try {
    attempt();
    return undefined;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

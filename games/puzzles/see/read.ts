import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { mapQuad, rounded } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { findGrid } from '../../../lib/imaging/grid/find-grid.ts';
import type { Grid } from '../../../lib/imaging/grid/grid.ts';
import { probe } from '../../../lib/imaging/stages/probe.ts';
import { describeId, matchForms } from '../rules/notations.ts';
import { nodesKindOf } from '../rules/signs.ts';
import type { PuzzleName } from '../schemas/names.ts';
import type { Hints, Reading, Scene } from '../schemas/scene.ts';
import { Unsure } from './doubts.ts';
import { findKeys } from './keypad.ts';
import { roundNodes } from './nodes-form.ts';
import { READERS } from './readers.ts';
import { readKnown, readUnknown } from './readings.ts';

/** A cost, against the game that the gate prefers. */
const UNLIKELY_GAME = 7;

/** Reads the puzzle in a picture. */
export async function readPicture(bytes: Buffer, hints: Hints = {}): Promise<Scene> {
  const named = hints.game ?? (hints.id ? gameOfId(hints.id) : undefined);
  const puzzle = hints.id ? describeId(named!, hints.id) : undefined;
  const found = await findPuzzle(bytes, named, { ...hints, size: puzzle ?? hints.size });
  const game = named ?? found.kind.split('/')[0]!;
  const reader = READERS.require(game, 'reader');
  const task = { game, reader, corrections: hints.corrections ?? [] };
  try {
    const { grid, confidence, ...reading } = puzzle ? readKnown(task, found, puzzle) : readUnknown(task, found);
    const keys = reader.hasKeypad ? { keys: findKeys(grid) } : {};
    const guess = !named &&
      reader.hasLookAlikes && {
        isGuess: true,
        alternatives: [...(reading.alternatives ?? []), ...asLookAlikes(game, grid)],
      };
    const overall = named ? confidence : Math.min(confidence, found.confidence);
    return { game, ...reading, ...keys, ...guess, ...placeOf(grid), confidence: rounded(overall, 2) };
  } catch (error) {
    if (error instanceof Failure) probe?.refuse(`${found.width}x${found.height} as ${game}: ${error.message}`);
    if (!(error instanceof Unsure)) throw error;
    throw new Failure('unsure', error.message, { game, ...error.reading, ...placeOf(error.grid) });
  }
}

/** The best reading as each other puzzle that the grid could be, such as a Sudoku whose blocks do not show. */
function asLookAlikes(likeliest: PuzzleName, found: Grid): Reading[] {
  return [...READERS].flatMap(([game, reader]) => {
    const cost = Math.max(0, Math.log(found.oddsOf(likeliest) / found.oddsOf(game)));
    if (game === likeliest || !reader.hasLookAlikes || cost > UNLIKELY_GAME || reader.allows?.(found) === false)
      return [];
    try {
      const { grid, id, marks } = readUnknown({ game, reader, corrections: [] }, found);
      return grid === found ? [{ game, id, marks, cost: rounded(cost, 2), cells: [] }] : [];
    } catch (error) {
      if (isFailure(error, 'unknown-game', 'unsure', 'no-grid')) return [];
      throw error;
    }
  });
}

async function findPuzzle(bytes: Buffer, named: PuzzleName | undefined, { size, corners, near }: Hints): Promise<Grid> {
  const readers = named ? [[named, READERS.require(named, 'reader')] as const] : [...READERS];
  const isAsked = ({ width, height }: GridSize) => !size || (width === size.width && height === size.height);
  const sought = {
    kinds: readers.flatMap(([game, { signs }]) => (signs.hasNodesForm ? [game, nodesKindOf(game)] : game)),
    isNamed: named !== undefined,
    allows: (lattice: GridSize) =>
      readers.some(
        ([, { allows, signs }]) =>
          (isAsked(lattice) && (allows?.(lattice) ?? true)) ||
          (named && signs.hasNodesForm && isAsked({ width: lattice.width + 1, height: lattice.height + 1 })),
      ),
    within: corners && { corners, size },
    near,
  };
  const grid = await findGrid(bytes, sought).catch((error: unknown) => {
    const unread = named && READERS.get(named)!.unread;
    throw unread && isFailure(error, 'unknown-game') ? new Failure(error.code, `${error.message} ${unread}`) : error;
  });
  return grid.kind.includes('/') ? roundNodes(grid) : grid;
}

const placeOf = ({ width, height, corners, picture }: Grid) => ({
  width,
  height,
  corners: mapQuad(corners, ([x, y]) => [rounded(x, 1), rounded(y, 1)]),
  picture,
});

function gameOfId(id: string): PuzzleName {
  const { game } = matchForms(id);
  if (game) return game;
  throw new Failure('bad-input', 'The form of this game ID does not tell which puzzle it is. Name the game too.');
}

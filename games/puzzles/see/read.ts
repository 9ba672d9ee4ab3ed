import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import { mapQuad, rounded } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { findGrid } from '../../../lib/imaging/grid/find-grid.ts';
import { GATE } from '../../../lib/imaging/grid/gate.ts';
import { gameOf, type Grid } from '../../../lib/imaging/grid/grid.ts';
import { probe } from '../../../lib/imaging/stages/probe.ts';
import { describeId, matchForms } from '../rules/notations.ts';
import { nodesKindOf, withVariants } from '../rules/signs.ts';
import { type PuzzleName, puzzleOf } from '../schemas/names.ts';
import type { Hints, Reading, Scene } from '../schemas/scene.ts';
import { Unsure } from './doubts.ts';
import { figureOf, FIGURES, readFigure } from './figures/read-figure.ts';
import { findKeys } from './keypad.ts';
import { roundNodes } from './nodes-form.ts';
import { READERS } from './readers.ts';
import { readKnown, readUnknown } from './readings.ts';

/** Of a whole reading. */
const CLEAR_GRID = 0.8;
/** A cost, against the game that the gate prefers. */
const UNLIKELY_GAME = 7;

/** Reads the puzzle in a picture. */
export async function readPicture(bytes: Buffer, hints: Hints = {}): Promise<Scene> {
  const game = hints.game ?? (hints.id ? gameOfId(hints.id) : undefined);
  const asFigure = () => readFigure(bytes, { ...hints, game });
  if (game && (hints.id ? figureOf({ game, id: hints.id }) : FIGURES.has(game) && !READERS.has(game))) {
    const scene = await asFigure();
    if (scene) return scene;
    throw new Failure('no-grid', `No whole drawing of ${game} was found in the picture.`);
  }
  // Most pictures show a square grid, and only those that do not clearly show one are searched for other drawings.
  const mayBeFigure = !hints.id && !hints.corners && (!game || FIGURES.has(game));
  try {
    const scene = await readGrid(bytes, game, hints);
    return (mayBeFigure && scene.confidence < CLEAR_GRID && (await asFigure())) || scene;
  } catch (error) {
    const scene = mayBeFigure && isFailure(error, 'no-grid', 'unknown-game', 'unsure') && (await asFigure());
    if (scene) return scene;
    throw error;
  }
}

async function readGrid(bytes: Buffer, named: PuzzleName | undefined, hints: Hints): Promise<Scene> {
  const puzzle = hints.id ? describeId(named!, hints.id) : undefined;
  const found = await findPuzzle(bytes, named, { ...hints, size: puzzle ?? hints.size });
  const game = named ?? gameOf(found.kind);
  const forms = withVariants(game, READERS.require(game, 'reader'));
  const [kind, reader] = forms.find(([one]) => one === found.kind) ?? forms[0]!;
  const task = { ...hints, game, kind, reader, corrections: hints.corrections ?? [] };
  const oddsOfAny = [...READERS.keys()].reduce((sum, other) => sum + found.oddsOf(other), 0);
  if (!named && reader.unread && oddsOfAny < GATE.noVariant)
    throw new Failure(
      'unknown-game',
      `The grid may be ${game}, or a variant of it; if it is plain, name the game. ${reader.unread}`,
    );
  const isUnclearGame = !named && found.confidence < GATE.clear;
  // Where nearly any position is a proper puzzle, the rules cannot confirm the game.
  if (isUnclearGame && (puzzleOf(game).cluesMove || puzzleOf(game).hasSecret))
    throw new Failure('unknown-game', `The grid may be ${game}, but not clearly; if it is, name the game.`);
  const isGuess = isUnclearGame || (!named && reader.hasLookAlikes);
  try {
    const { grid, confidence, ...reading } = puzzle ? readKnown(task, found, puzzle) : readUnknown(task, found);
    const keys = reader.hasKeypad ? { keys: (reader.findKeys ?? findKeys)(grid) } : {};
    const guess = isGuess && {
      isGuess,
      alternatives: [...(reading.alternatives ?? []), ...asLookAlikes(game, grid)],
    };
    const overall = named ? confidence : Math.min(confidence, found.confidence);
    const note = puzzle || hints.preset ? undefined : reader.assumes?.(reading.id);
    return {
      game,
      ...reading,
      ...keys,
      ...guess,
      ...(note && { notes: [note] }),
      ...placeOf(grid),
      confidence: rounded(overall, 2),
    };
  } catch (error) {
    if (error instanceof Failure) probe?.refuse(`${found.width}x${found.height} as ${game}: ${error.message}`);
    // Only its clues could have shown that this is the known puzzle. It may as well be a dark screen or another app.
    if (puzzle && found.confidence < GATE.plausible && error instanceof Failure)
      throw new Failure('no-grid', `No grid of ${game} was found in the picture.`);
    const doubt = error instanceof Unsure ? { game, ...error.reading, ...placeOf(error.grid) } : undefined;
    const isStrange = isUnclearGame || (isGuess && error instanceof Unsure && error.hasStrangeSigns);
    if (isStrange && !found.isBlurred && isFailure(error, 'unsure', 'no-grid'))
      throw new Failure(
        'unknown-game',
        `The grid looks like ${game}, but may be another puzzle. ${error.message}`,
        doubt,
      );
    throw error instanceof Unsure ? new Failure('unsure', error.message, doubt) : error;
  }
}

/** The best reading as each other puzzle that the grid could be, such as a Sudoku whose blocks do not show. */
function asLookAlikes(likeliest: PuzzleName, found: Grid): Reading[] {
  return [...READERS].flatMap(([game, reader]) => {
    const cost = Math.max(0, Math.log(found.oddsOf(likeliest) / found.oddsOf(game)));
    if (game === likeliest || !reader.hasLookAlikes || cost > UNLIKELY_GAME || reader.allows?.(found) === false)
      return [];
    try {
      const { grid, id, marks } = readUnknown({ game, kind: game, reader, corrections: [] }, found);
      return grid === found ? [{ game, id, marks, cost: rounded(cost, 2), cells: [] }] : [];
    } catch (error) {
      if (isFailure(error, 'unknown-game', 'unsure', 'no-grid')) return [];
      throw error;
    }
  });
}

async function findPuzzle(
  bytes: Buffer,
  named: PuzzleName | undefined,
  { id, before, size, corners, near }: Hints,
): Promise<Grid> {
  const games = named ? [named] : [...READERS.keys()];
  const readers = games.flatMap((game) => withVariants(game, READERS.require(game, 'reader')));
  const isAsked = ({ width, height }: GridSize) => !size || (width === size.width && height === size.height);
  const sought = {
    kinds: readers.flatMap(([game, { signs }]) => (signs.hasNodesForm ? [game, nodesKindOf(game)] : game)),
    isNamed: named !== undefined,
    isChecked: true,
    isKnown: id !== undefined || before !== undefined,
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
  return grid.kind === nodesKindOf(gameOf(grid.kind)) ? roundNodes(grid) : grid;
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

import { Failure } from '../../../contracts/messages/failure.ts';
import { rounded } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { probe } from './probe.ts';
import { EMPTY } from '../rules/grid.ts';
import type { PuzzleName } from '../schemas/names.ts';
import type { Correction, Reading } from '../schemas/scene.ts';
import type { Cells, Theme } from './grid/cells.ts';
import { hasBlackMargin } from './grid/theme.ts';
import { cellOf, type Choice, likeliest, marginOf, UNREADABLE, variationsOf } from './parts/choice.ts';
import { badValue, corrected, indexOf, questionsOf, Unsure } from './parts/doubts.ts';
import { findKeys } from './parts/keypad.ts';
import { standsAlone } from './parts/lines.ts';
import { doubtfulMarks, freeMarks, type HasMarks, isUnclearMark, marksOf, printMarks } from './parts/marks.ts';
import { type Known, type PuzzleReader, type Sighting, turnsOf } from './puzzle-reader.ts';

/** All that sets one game's reader apart. Turning, ranking readings and refusing are the same for every game. */
export interface Parts extends Pick<PuzzleReader, 'rank' | 'grid' | 'resembles' | 'drawAnswers'>, HasMarks {
  /** For a game whose light cells can make a grid on a black margin look like one by day. */
  onBlack?: Theme;
  /** A choice for each place where a clue may be. */
  clues(cells: Cells): Choice[];
  /** False if the likeliest values are nothing like a puzzle of this game. */
  fits?(values: string[]): boolean;
  /** From one value for each of those choices. Undefined if they make no puzzle. */
  toId(values: string[], size: GridSize): string | undefined;
  fromId(id: string): string[];
  hasKeypad?: boolean;
  /** Whether other print may touch the grid. Only for a puzzle of which a part cannot be taken for the whole. */
  mayBeCrowded?: boolean;
}

// These are costs: negative logarithms of odds.
const POOR_FIT = 2;
const DOUBTFUL = 6.5;
const MAX_ALTERNATIVES = 40;

export const readerOfParts = (parts: Parts): PuzzleReader => ({
  rank: parts.rank,
  grid: parts.grid,
  resembles: (cells, isNamed) => parts.resembles(inItsTheme(parts, cells), isNamed),
  drawAnswers: (solution, id) => parts.drawAnswers(solution, id),
  read(found, { game, puzzle, corrections = [] }) {
    const cells = inItsTheme(parts, found);
    if (!parts.mayBeCrowded && !standsAlone(cells)) {
      throw new Failure(
        'unknown-game',
        'Only a part of the grid is in view; it is cut off, or something lies over it.',
      );
    }
    const sighting = puzzle
      ? readKnown(parts, cells, puzzle, corrections)
      : readUnknown(parts, cells, game, corrections);
    return parts.hasKeypad ? { ...sighting, keys: findKeys(sighting.cells) } : sighting;
  },
});

const inItsTheme = ({ onBlack }: Parts, cells: Cells) =>
  onBlack && hasBlackMargin(cells) ? cells.inTheme(onBlack) : cells;

interface Turn {
  cells: Cells;
  clues: Choice[];
  /** The share of the clues that do not look as they should. */
  misfit: number;
}

/** Other turns are tried only if the grid does not read well as it lies. */
function bestTurn<Tried extends Turn>(turns: Iterable<Cells>, attempt: (cells: Cells) => Tried): Tried | undefined {
  let best: Tried | undefined;
  for (const cells of turns) {
    const turn = attempt(cells);
    if (!best || turn.misfit < best.misfit - 0.02) best = turn;
    if (best.misfit < 0.1) break;
  }
  if (best)
    probe?.classes(best.cells, best.clues, (clue) => marginOf(clue) < DOUBTFUL || clue.options[0].cost > UNREADABLE);
  return best;
}

function readUnknown(parts: Parts, asItLies: Cells, game: PuzzleName, corrections: Correction[]): Sighting {
  const { cells, misfit, ...seen } = bestTurn(turnsOf(asItLies), (cells) => {
    const clues = parts.clues(cells);
    const written = clues.filter(({ options: [best] }) => /\d/.test(best.value) || best.cost > POOR_FIT);
    const costs = written.map(({ options: [best] }) => Math.min(1, best.cost / (2 * POOR_FIT)));
    return { cells, clues, misfit: costs.reduce((sum, cost) => sum + cost, 0) / (written.length || 1) };
  })!;
  const clues = corrected(seen.clues, 'clue', corrections);
  const values = clues.map(likeliest);
  const unreadable = clues.filter(({ options: [best] }) => best.cost > UNREADABLE);
  if (misfit > 0.4 || values.filter((value) => value !== EMPTY).length < 2 || parts.fits?.(values) === false)
    throw notThisGame(game, cells);
  checkValues(parts, cells, clues, corrections);

  const marks = marksOf(parts, cells, corrections);
  probe?.classes(cells, freeMarks(parts, marks, values), isUnclearMark);
  const readingOf = (values: string[]) => {
    const id = parts.toId(values, cells);
    return id === undefined ? undefined : { id, marks: marks && printMarks(parts, cells, marks, values) };
  };
  const readings = [
    { cost: 0, changes: new Map<number, string>() },
    ...variationsOf(clues, DOUBTFUL, MAX_ALTERNATIVES),
  ];
  const [best, ...others] = readings.flatMap(({ cost, changes }): Reading[] => {
    const reading = readingOf(values.map((value, at) => changes.get(at) ?? value));
    const changed = [...changes.keys()].map((at) => cellOf(clues[at]!.place));
    return reading ? [{ game, ...reading, cost, cells: changed }] : [];
  });
  const doubtful = clues
    .filter((clue) => marginOf(clue) < DOUBTFUL && !unreadable.includes(clue))
    .sort((a, b) => marginOf(a) - marginOf(b));
  const unclear = [...questionsOf(unreadable, 'clue'), ...questionsOf(doubtfulMarks(parts, marks, values), 'mark')];
  const questions = [...unclear, ...questionsOf(doubtful, 'clue')];
  if (unclear.length > 0) throw new Unsure(cells, { id: best?.id, marks: best?.marks, questions }, unclear);
  if (!best) throw doubtful.length > 0 ? new Unsure(cells, { questions }) : notThisGame(game, cells);
  return {
    cells,
    id: best.id,
    marks: best.marks,
    confidence: confidenceOf([...clues, ...freeMarks(parts, marks, values)]),
    alternatives: others.map((other) => ({ ...other, cost: rounded(other.cost - best.cost, 2) })),
    doubtful: doubtful.map(({ place }) => cellOf(place)),
    questions,
  };
}

/** A value that the game cannot have does not survive being printed and parsed. */
function checkValues(parts: Parts, size: GridSize, clues: Choice[], corrections: Correction[]): void {
  const id = corrections.length > 0 ? parts.toId(clues.map(likeliest), size) : undefined;
  if (id === undefined) return;
  const kept = parts.fromId(id);
  const lost = corrections.find(
    (one) => one.layer === 'clue' && kept[indexOf(one, clues)] !== likeliest(clues[indexOf(one, clues)]!),
  );
  if (lost) throw badValue(lost);
}

function readKnown(
  parts: Parts,
  asItLies: Cells,
  { id, width }: NonNullable<Known['puzzle']>,
  corrections: Correction[],
): Sighting {
  const values = parts.fromId(id);
  const turns = [...turnsOf(asItLies)].filter((cells) => cells.width === width);
  const turn = bestTurn(turns, (cells) => {
    const clues = parts.clues(cells);
    const shareOf = (some: Choice[]) => some.length / values.filter((value) => value !== EMPTY).length;
    const unlike = clues.filter(
      ({ options }, at) => (options.find(({ value }) => value === values[at])?.cost ?? Infinity) > DOUBTFUL,
    );
    // Print too small to read contradicts nothing, but neither does print that is upside down.
    const contradicted = shareOf(unlike.filter(({ options }) => options[0].cost < POOR_FIT));
    const illegible = shareOf(clues.filter(({ options }, at) => values[at] !== EMPTY && options[0].cost >= POOR_FIT));
    return { cells, clues, contradicted, misfit: contradicted + illegible / 4 };
  });
  if (!turn || turn.contradicted > 0.15) {
    throw new Failure('table-changed', 'The screen shows another puzzle than the one that this job began with.');
  }
  const { cells } = turn;
  const marks = marksOf(parts, cells, corrections);
  probe?.classes(cells, freeMarks(parts, marks, values), isUnclearMark);
  const reading = { id, marks: marks && printMarks(parts, cells, marks, values) };
  const questions = questionsOf(doubtfulMarks(parts, marks, values), 'mark');
  if (questions.length > 0) throw new Unsure(cells, { ...reading, questions });
  return { cells, ...reading, confidence: confidenceOf(freeMarks(parts, marks, values)) };
}

const notThisGame = (game: PuzzleName, { width, height }: GridSize) =>
  new Failure('unknown-game', `The ${width}x${height} grid in the picture cannot be read as ${game}.`);

const confidenceOf = (choices: Choice[]) => Math.tanh(Math.min(...choices.map(marginOf)) / 2);

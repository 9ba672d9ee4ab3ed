// From what each place may hold to a puzzle, the other ways to read it, and what to ask a person.
import { Failure } from '../../../contracts/messages/failure.ts';
import { rounded } from '../../../contracts/messages/geometry.ts';
import type { GridSize } from '../../../contracts/pictures/grid-size.ts';
import { mean } from '../../../lib/geometry/statistics.ts';
import { type Choice, confidenceOf, likeliest, marginOf } from '../../../lib/imaging/grid/choice.ts';
import { GATE } from '../../../lib/imaging/grid/gate.ts';
import type { Grid } from '../../../lib/imaging/grid/grid.ts';
import { quartersToUpright } from '../../../lib/imaging/grid/lattice.ts';
import { probe } from '../../../lib/imaging/stages/probe.ts';
import { EMPTY } from '../rules/grid.ts';
import type { PuzzleName } from '../schemas/names.ts';
import type { Correction, Hints, Reading, Scene } from '../schemas/scene.ts';
import { cellOf, certain, costOf, ownOf, type Variation, variationsOf } from './choices.ts';
import { checkCorrections, misfitOf } from './corrections.ts';
import { anotherPuzzle, corrected, isUnreadable, questionsOf, refusalOver } from './doubts.ts';
import { foreseenIn } from './foresight.ts';
import { freeMarks, isUnclearMark, marksOf, printMarks } from './marks.ts';
import type { PuzzleReader } from './puzzle-reader.ts';
import { Sight } from './sight.ts';

interface Task extends Pick<Hints, 'preset' | 'before' | 'keepDoubts'> {
  game: PuzzleName;
  /** The game's, or that of its variant. */
  kind: string;
  reader: PuzzleReader;
  corrections: Correction[];
}

interface Sighting extends Pick<Scene, 'id' | 'marks' | 'confidence' | 'alternatives' | 'doubtful' | 'questions'> {
  /** Upright. */
  grid: Grid;
}

/** A cost: an option that is this much less likely than the best is not worth a thought. */
const DOUBTFUL = 7.5;
/** The same for taking all marks for clues, which at worst gives a puzzle with the same solution. */
const UNPLAYED = 10;
const MAX_ALTERNATIVES = 40;
/** Shares of a puzzle's clues: those that may read badly in a grid that is upright, and in the puzzle that is expected. */
const MISFIT = { upright: 0.1, samePuzzle: 0.15 };

interface Turn {
  sight: Sight;
  clues: Choice[];
  misfit: number;
}

function asItLies(grid: Grid): Grid {
  return Array.from({ length: quartersToUpright(grid) }).reduce<Grid>((lying) => lying.turned(), grid);
}

/** Other turns are tried only if the grid does not read well as it comes, and must then read clearly better. */
function bestTurn<Tried extends Turn>(
  reader: PuzzleReader,
  found: Grid,
  attempt: (grid: Grid) => Tried | undefined,
): Tried | undefined {
  let best: Tried | undefined;
  for (let [quarters, grid] = [0, reader.isReadAsItLies ? asItLies(found) : found]; quarters < 4; quarters++) {
    if (quarters > 0) grid = grid.turned();
    const turn = (reader.allows?.(grid) ?? true) ? attempt(grid) : undefined;
    if (turn && (!best || turn.misfit < best.misfit - MISFIT.upright / 2)) best = turn;
    if (best && best.misfit < MISFIT.upright) break;
  }
  if (best) probe?.classes(best.sight.grid, best.clues, (clue) => marginOf(clue) < DOUBTFUL || isUnreadable(clue));
  return best;
}

export function readUnknown(task: Task, found: Grid): Sighting {
  const { game, kind, reader, corrections } = task;
  const turn = bestTurn(reader, found, (grid) => {
    const sight = new Sight(grid, kind, reader.signs);
    const clues = reader.clues(sight);
    const written = clues.map(ownOf).filter((clue) => /\d/.test(likeliest(clue)));
    // On its side, print may not look like any number at all.
    const fits = written.length > 0 ? written.map(confidenceOf) : clues.map((clue) => Number(!isUnreadable(clue)));
    return { sight, clues, misfit: fits.length > 0 ? 1 - mean(fits) : 0 };
  });
  if (!turn) throw notThisGame(game, found);
  const { sight } = turn;
  const foreseen = foreseenIn(turn.clues, reader, task.before);
  if (task.before && !foreseen && found.confidence < GATE.plausible) throw notThisGame(game, found);
  const seen = corrected(foreseen?.clues ?? turn.clues, 'clue', corrections);
  const clues = seen.map(ownOf);
  const values = clues.map(likeliest);
  checkCorrections(reader, sight, foreseen?.clues ?? turn.clues, corrections);

  const known = reader.marks?.areForeseen ? foreseen?.marks?.join('') : undefined;
  const marks = marksOf(reader, sight, corrections)?.map((mark, at) =>
    known ? certain(mark.place, known[at]!) : mark,
  );
  const free = freeMarks(reader, marks, values);
  probe?.classes(sight.grid, free, isUnclearMark);
  const variations = [
    { cost: 0, changes: new Map<number, string>() },
    ...variationsOf(clues, DOUBTFUL, MAX_ALTERNATIVES),
    ...(reader.marks?.on === 'free cells' ? asUnplayed(clues, marks!) : []),
  ];
  const [best, ...others] = variations.flatMap(({ cost, changes }): Reading[] => {
    const varied = values.map((value, at) => changes.get(at) ?? value);
    const id = reader.toId(varied, sight, task.preset);
    const cells = [...changes.keys()].map((at) => cellOf(clues[at]!.place));
    return id === undefined
      ? []
      : [{ game, id, marks: marks && printMarks(reader, sight, marks, varied), cost, cells }];
  });
  const doubtful = clues
    .filter((clue, at) => marginOf(clue) < DOUBTFUL && !isUnreadable(seen[at]!))
    .sort((a, b) => marginOf(a) - marginOf(b));
  const unclear = [
    ...questionsOf(seen.filter(isUnreadable), 'clue'),
    ...questionsOf(free.filter(isUnclearMark), 'mark'),
  ];
  const questions = [...unclear, ...questionsOf(doubtful, 'clue')];
  if (unclear.length > 0) throw refusalOver(sight, { id: best?.id, marks: best?.marks, questions }, unclear);
  if (!reader.hasNoClues && values.filter((value) => value !== EMPTY).length < 2) throw notThisGame(game, sight);
  if (!best)
    throw doubtful.length > 0
      ? refusalOver(sight, { questions })
      : (misfitOf(corrections, sight) ?? notThisGame(game, sight));
  const unseen = task.preset ? undefined : reader.unseen?.(best.id);
  for (const { id, cost } of unseen ?? []) others.push({ ...best, id, cost: best.cost + cost });
  return {
    grid: sight.grid,
    id: best.id,
    marks: best.marks,
    confidence: leastSure([...clues, ...free]),
    alternatives: others.map((other) => ({ ...other, cost: rounded(other.cost - best.cost, 2) })),
    doubtful: doubtful.map(({ place }) => cellOf(place)),
    questions,
  };
}

/** Blur or poor light makes many clues look like marks at once, so taking them all back is one change and not many. */
function asUnplayed(clues: Choice[], marks: Choice[]): Variation[] {
  const changes = new Map(
    marks.flatMap((mark, at) =>
      likeliest(clues[at]!) === EMPTY && likeliest(ownOf(mark)) !== EMPTY
        ? [[at, likeliest(ownOf(mark))] as const]
        : [],
    ),
  );
  const cost = 2 * mean([...changes].map(([at, value]) => costOf(clues[at]!, value)));
  return changes.size > 1 && cost < UNPLAYED ? [{ cost, changes }] : [];
}

/** The clues of this puzzle must be in view, and everything else is a player's mark. */
export function readKnown(task: Task, found: Grid, { id, width, height }: GridSize & { id: string }): Sighting {
  const { kind, reader, corrections } = task;
  const values = reader.fromId(id);
  const shareOf = (some: Choice[]) => some.length / (values.filter((value) => value !== EMPTY).length || 1);
  const turn = bestTurn(reader, found, (grid) => {
    if (grid.width !== width || grid.height !== height) return undefined;
    const sight = new Sight(grid, kind, reader.signs, id);
    const [clues, marks] = [reader.clues(sight), marksOf(reader, sight, corrections)];
    // A clue that was taken for a mark, or a mark for a clue, contradicts nothing.
    const isMixUp = (at: number) => {
      const mark = reader.marks?.on === 'free cells' && marks![at] ? likeliest(marks![at]) : EMPTY;
      return mark !== EMPTY && [mark, EMPTY].includes(values[at]!);
    };
    const unlike = clues.filter((clue, at) => likeliest(clue) !== values[at] && !isMixUp(at));
    // Nor does print that is hidden or too small to read, though that is also how it looks upside down.
    const contradicted = shareOf(
      unlike.filter((clue) => !isUnreadable(clue) && costOf(clue, values[clues.indexOf(clue)]!) > DOUBTFUL / 2),
    );
    return { sight, clues, marks, contradicted, misfit: contradicted + shareOf(unlike) / 4 };
  });
  if (!turn || turn.contradicted > MISFIT.samePuzzle) {
    throw anotherPuzzle();
  }
  const { sight, marks } = turn;
  const free = freeMarks(reader, marks, values);
  probe?.classes(sight.grid, free, isUnclearMark);
  const reading = { id, marks: marks && printMarks(reader, sight, marks, values) };
  const questions = questionsOf(free.filter(isUnclearMark), 'mark');
  if (questions.length > 0 && (!task.keepDoubts || free.some(isUnreadable)))
    throw refusalOver(sight, { ...reading, questions });
  return { grid: sight.grid, ...reading, confidence: leastSure(free) };
}

const notThisGame = (game: PuzzleName, { width, height }: GridSize) =>
  new Failure('unknown-game', `The ${width}x${height} grid in the picture cannot be read as ${game}.`);

const leastSure = (choices: Choice[]) => Math.min(1, ...choices.map(confidenceOf));

import { type Mapping, rounded } from '../../../contracts/messages/geometry.ts';
import { minus } from '../../../lib/geometry/vectors.ts';
import type { Hole, Sheet } from '../../../lib/imaging/figures/sheet.ts';
import { confidenceOf } from '../../../lib/imaging/grid/choice.ts';
import { EMPTY, Failure, LINE, mean, type Point } from '../kit/index.ts';
import { type Choice, costOf, likeliest, stroke, toNumber, toValue } from '../kit/see.ts';
import type { Hints } from '../schemas/scene.ts';
import { ownOf, variationsOf } from '../see/choices.ts';
import { anotherPuzzle, isUnreadable } from '../see/doubts.ts';
import { type Figure, type FigureReader, turnOf } from '../see/figures/figure-reader.ts';
import { parseId, printId } from './rules.ts';
import { fitsOf, plansFor } from './tilings/plans.ts';
import { cluesOn, hasEveryDot, marksOn } from './tilings/sighting.ts';
import { MOST_CELLS, parseMarks, printMarks, type Tiling, tilingOf } from './tilings/tiling.ts';

const FEWEST_CELLS = 8;
/** Of a web's area, the share that a grid's cells must explain. A grid that is known needs less. */
const LEAST_EXPLAINED = { unknown: 0.93, known: 0.3 };
/** Of the clues, the share that may read badly in a grid that is upright, and in the puzzle that is expected. */
const MISFIT = { upright: 0.1, samePuzzle: 0.15 };
/** Costs: another reading that is worth a thought, and one that contradicts a known clue. */
const [DOUBTFUL, CONTRADICTION] = [7.5, 4];
const MOST_ALTERNATIVES = 40;
/** Of the grids that lie on a web, upright or not. */
const MOST_READ = 8;

interface Sighting {
  tiling: Tiling;
  toPicture: Mapping;
  clues: Choice[];
  misfit: number;
}

export default {
  isFigure: (id) => parseId(id).tiling !== undefined,

  read(sheet, hints) {
    // A grid whose every edge is decided has no yellow, so its game must be named.
    if (!hints.game && !sheet.hasYellowLines) return undefined;
    let refusal: Failure | undefined;
    for (const web of sheet.webs()) {
      if (web.length < FEWEST_CELLS || web.length > MOST_CELLS) continue;
      const sightings: Sighting[] = [];
      for (const sighting of sightingsOn(sheet, web, hints)) {
        if (sightings.push(sighting) === MOST_READ || sighting.misfit < MISFIT.upright) break;
      }
      const [best] = sightings.sort((a, b) => a.misfit - b.misfit);
      const figure = best && figureOf(sheet, best, hints);
      if (!(figure instanceof Failure) && figure) return figure;
      refusal ??= figure;
    }
    if (refusal) throw refusal;
    return undefined;
  },

  drawAnswers(solution, id) {
    const tiling = parseId(id).tiling!;
    const marks = parseMarks(tiling, solution);
    return tiling.edges.flatMap(({ ends: [a, b] }, at) =>
      marks[at] === LINE ? [{ at: a, svg: stroke(minus(b, a), 0.13) }] : [],
    );
  },
} satisfies FigureReader;

function* sightingsOn(sheet: Sheet, web: Hole[], hints: Hints): Generator<Sighting> {
  const known = hints.id === undefined ? undefined : parseId(hints.id);
  const areaOf = (holes: Iterable<Hole>) => [...holes].reduce((sum, { area }) => sum + area, 0);
  const least = LEAST_EXPLAINED[known ? 'known' : 'unknown'] * areaOf(web);
  for (const plan of known ? [known.tiling!.plan] : plansFor(web)) {
    const tiling = tilingOf(plan);
    const turns = fitsOf(tiling.cells, web)
      .filter(({ holes }) => areaOf(holes.values()) >= least)
      .map(({ placed }) => placed())
      .filter((toPicture) => hasEveryDot(sheet, tiling, toPicture))
      .sort((a, b) => turnOf(a, [0, 0], hints) - turnOf(b, [0, 0], hints));
    for (const toPicture of turns) {
      const clues = cluesOn(sheet, tiling, toPicture);
      const written = clues.filter((clue) => likeliest(clue) !== EMPTY);
      const contradicted = clues.filter(
        (clue, at) => !isUnreadable(clue) && costOf(clue, toValue(known?.clues[at] ?? null)) > CONTRADICTION,
      );
      const misfit = known ? contradicted.length / clues.length : 1 - mean(written.map(ownOf).map(confidenceOf));
      if (written.length > 1) yield { tiling, toPicture, clues, misfit };
    }
  }
}

function figureOf(sheet: Sheet, { tiling, toPicture, clues, misfit }: Sighting, { id }: Hints): Figure | Failure {
  if (id !== undefined && misfit > MISFIT.samePuzzle) return anotherPuzzle();
  const seen = marksOn(sheet, tiling, toPicture);
  const unclear = [
    seen.includes(undefined) && 'lines',
    id === undefined && clues.some(isUnreadable) && 'numbers',
  ].filter(Boolean);
  if (unclear.length > 0)
    return new Failure(
      'unsure',
      `Cannot be sure of all the ${unclear.join(' and ')} on Loopy's grid; take the picture from nearer, and without glare.`,
    );
  const { width, height, toTiles } = tiling;
  const marks = printMarks(seen as string[]);
  const figure = { width, height, marks, toPicture: (place: Point) => toPicture(toTiles(place)) };
  if (id !== undefined) return { ...figure, id: printId(parseId(id)), confidence: 1 };

  const own = clues.map(ownOf);
  const idWith = (changes?: Map<number, string>) =>
    printId({ width, height, tiling, clues: own.map((clue, at) => toNumber(changes?.get(at) ?? likeliest(clue))) });
  const alternatives = variationsOf(own, DOUBTFUL, MOST_ALTERNATIVES).map(({ cost, changes }) => ({
    game: 'loopy',
    id: idWith(changes),
    marks,
    cost: rounded(cost, 2),
    cells: [...changes.keys()].map((at) => tiling.toGrid(own[at]!.place).map(Math.floor) as Point),
  }));
  return { ...figure, id: idWith(), alternatives, confidence: Math.min(...own.map(confidenceOf)) };
}

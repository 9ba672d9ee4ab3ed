import { Failure } from '../../../contracts/messages/failure.ts';
import { distance, fitHomography, type Point, rectangle } from '../../../contracts/messages/geometry.ts';
import { median, quantile, range } from '../../../lib/geometry/statistics.ts';
import { probe } from '../see/probe.ts';
import { cellAt } from '../rules/grid.ts';
import type { Cells } from '../see/grid/cells.ts';
import { hasBlackMargin, levelsOf } from '../see/grid/theme.ts';
import { choice, type Choice, likeliest, marginOf } from '../see/parts/choice.ts';
import { badValue, corrected, questionsOf, Unsure } from '../see/parts/doubts.ts';
import { disc, inCells } from '../see/parts/drawings.ts';
import { colourAt, cornersOf } from '../see/parts/fills.ts';
import { type PuzzleReader, turnsOf } from '../see/puzzle-reader.ts';
import { sortShades } from '../see/shades.ts';
import { uprightOf, withoutMarks } from './bevels.ts';
import { BLACK, type Cell, EMPTY, parseId, printId, toRows, WHITE } from './rules.ts';

const BY_SHADE: Cell[] = [BLACK, EMPTY, WHITE];
const MIN_CERTAINTY = 0.3;
/** A right mark that is taken for a clue keeps the rules too, so one way to tell them apart clearly leads the next. */
const NEXT_WAY_COST = 2;
/** The app's smallest grid. */
const MIN_SIDE = 6;

export default {
  rank: 30,
  // Its lines are faint, so its border is the surer sign.
  grid: { first: 'outline', hasBevels: true },

  resembles: (cells, isNamed) => isNamed || (cells.width % 2 === 0 && cells.height % 2 === 0 && isGrey(cells)),

  read(found, { game, puzzle, corrections = [] }) {
    // At night only the margin changes.
    const asItLies = found.inTheme('day');
    const shades = readShades(asItLies);
    const turns = [...turnsOf(asItLies)].map((cells) => {
      const choices = cells.map(seenThrough(cells, asItLies, shades));
      return { cells, choices, seen: choices.map(likeliest) as Cell[] };
    });
    const known = puzzle && parseId(puzzle.id);
    const turn = known
      ? turns.find(({ cells, choices }) => cells.width === known.width && mayShow(choices, known.givens))
      : turns[uprightOf(turns)];
    probe?.classes((turn ?? turns[0]!).cells, (turn ?? turns[0]!).choices, isDoubtful);
    if (!turn)
      throw new Failure('table-changed', 'The screen shows another puzzle than the one that this job began with.');

    const { cells } = turn;
    const stray = corrections.find(({ value }) => !BY_SHADE.includes(value as Cell));
    if (stray) throw badValue(stray);
    const choices = corrected(corrected(turn.choices, 'clue', corrections), 'mark', corrections);
    const seen = choices.map(likeliest) as Cell[];
    const [reading, ...others] = (known ? [known.givens] : withoutMarks(cells, seen)).map((givens) => ({
      id: printId(known ?? { width: cells.width, height: cells.height, uniqueLines: false, givens }),
      marks: toRows(
        seen.map((cell, at) => (givens[at] === EMPTY ? cell : EMPTY)),
        cells.width,
      ),
    }));
    const open = choices.filter((_, at) => !known || known.givens[at] === EMPTY);
    const questions = questionsOf(open.filter(isDoubtful), known ? 'mark' : 'clue');
    if (questions.length > 0) throw new Unsure(cells, { ...reading, questions });
    const alternatives = others.map((other, at) => ({ game, ...other, cost: (at + 1) * NEXT_WAY_COST, cells: [] }));
    return { cells, ...reading!, alternatives, confidence: Math.min(1, ...open.map(marginOf)) };
  },

  drawAnswers(solution, id) {
    const { givens } = parseId(id);
    return inCells(solution, (cell, at) =>
      givens[at] !== EMPTY ? '' : cell === BLACK ? disc('#000') : disc('#fff', '#000'),
    );
  },
} satisfies PuzzleReader;

const isDoubtful = (shade: Choice) => marginOf(shade) < MIN_CERTAINTY;

const mayShow = (shades: Choice[], givens: Cell[]) =>
  shades.every((shade, at) => givens[at] === EMPTY || givens[at] === likeliest(shade) || isDoubtful(shade));

/** What was seen in each cell of the same grid under another turn. */
function seenThrough(turned: Cells, asItLies: Cells, shades: Choice[]): (centre: Point) => Choice {
  const toAsItLies = fitHomography(
    rectangle(turned.width, turned.height),
    turned.corners.map((corner) => {
      const gaps = asItLies.corners.map((other) => distance(corner, other));
      return rectangle(asItLies.width, asItLies.height)[gaps.indexOf(Math.min(...gaps))]!;
    }),
  );
  return (centre) => ({ ...shades[cellAt(asItLies, toAsItLies(centre))!]!, place: centre });
}

/** In every other game, nearly all cells have the colour of the margin. */
function isGrey(cells: Cells): boolean {
  if (cells.isCroppedTight) return true;
  if (hasBlackMargin(cells)) return levelsOf(cells).usual > 0.15 * levelsOf(cells).brightest;
  if (cells.isNight) return false;
  const shades = cells.map((centre) => colourAt(cells, cornersOf(centre, 0.3).slice(-1))[1]);
  return quantile(shades, 0.35) < 0.8;
}

function readShades(cells: Cells): Choice[] {
  const { width, height } = cells;
  const notUnruly = (reason: string) =>
    new Failure('unknown-game', `The ${width}x${height} grid in the picture is not a whole Unruly puzzle: ${reason}.`);
  if (width % 2 !== 0 || height % 2 !== 0) throw notUnruly('its sides are not even');
  if (Math.min(width, height) < MIN_SIDE) throw notUnruly('it is too small');

  const { shades, costs, misfit } = sortShades(cells);
  const seen = shades.map((shade) => BY_SHADE[shade]!);
  const share = (cell: Cell) => seen.filter((other) => other === cell).length / seen.length;
  const cluttered = range(seen.length).filter((index) => !isPlain(cells, index));
  if (cluttered.length > 0.1 * seen.length) throw notUnruly('its cells are not plain');
  if (misfit.inside > 0.12) throw notUnruly('its cells are not black, white and grey');
  if (misfit.margin > 0.35) throw notUnruly('one side has no light margin');
  if (share(EMPTY) === 1) throw notUnruly('it has no clues');
  if (cells.count >= 100 && Math.min(share(WHITE), share(BLACK)) < 0.02) throw notUnruly('it lacks one colour');
  // A player's errors can tip the balance, but not this far.
  if (share(WHITE) > 0.65 || share(BLACK) > 0.8) throw notUnruly('most of its cells have one colour');

  return cells.map((centre, at) =>
    choice(
      centre,
      BY_SHADE.map((cell, shade) => [cell, costs[at]![shade]!] as const),
    ),
  );
}

/** Holds no digit or symbol. The app's red error sign is not counted. */
function isPlain(cells: Cells, index: number): boolean {
  const middle = cells.boxIn(index, 0.28, 0.28, 0.72, 0.72);
  const spread = (values: Float32Array) => quantile(values, 0.92) - quantile(values, 0.08);
  const brightness = cells.brightness(middle);
  return spread(brightness) < 20 + 0.3 * median(brightness) || spread(cells.redness(middle)) > 25;
}

import type { Point } from '../../../../contracts/messages/geometry.ts';
import { timeLimit } from '../../../../lib/work/time-limit.ts';
import { isSameSpot, visitsOf } from '../../play/tap-plan.ts';
import { EMPTY } from '../../rules/grid.ts';
import { describeId } from '../../rules/notations.ts';
import type { Hint } from '../../schemas/hint.ts';
import type { Decision, Puzzle } from '../../schemas/scene.ts';
import { type Markable, type Model, not, watching } from '../constraints/model.ts';
import { solverOf } from '../solvers.ts';
import { isClue, nextStep, type Place, type Step } from './next-step.ts';
import { squaresOf } from './squares.ts';
import { doing, mistakeAt, mustBe, REASONS } from './words.ts';

/** The first wrong mark, or else the step that follows soonest; in a puzzle with no rules to follow, the next move. */
export function hintFor(puzzle: Puzzle, budgetMs: number, began?: number): { hint: Hint; decision: Decision } {
  const checkTime = timeLimit(budgetMs, began);
  const solve = () => solverOf(puzzle.game).solve(puzzle, checkTime);
  let places = new Map<string, Place>();
  const decision = watching((model, markable) => (places = placesIn(model, markable)), solve);

  /** That search has taught its model the solution, so a step is looked for in a new one. */
  function stepAmong(marked: Place[], left: Place[]): Step {
    let step: Step;
    watching((model) => (step = nextStep(model, [...places.values()], marked, left)), solve);
    return step!;
  }
  return { hint: choose(puzzle, decision, places, stepAmong), decision };
}

function placesIn(model: Model, [literals, placeOf]: Markable): Map<string, Place> {
  const [isTrue, places] = [model.solution(), new Map<string, Place>()];
  literals.forEach((literal, index) => {
    const at = placeOf(index);
    const place = places.get(String(at)) ?? { at, truths: [] };
    place.truths.push(isTrue?.(literal) ? literal : not(literal));
    places.set(String(at), place);
  });
  return places;
}

function choose(
  puzzle: Puzzle,
  { solution, gestures, anyOrder }: Decision,
  places: Map<string, Place>,
  stepAmong: (marked: Place[], left: Place[]) => Step,
): Hint {
  const [size, spots] = [describeId(puzzle.game, puzzle.id), visitsOf(gestures)];
  if (spots.length === 0) return { kind: 'solved', message: 'The puzzle is solved.' };
  const { names, judge } = solverOf(puzzle.game).hinting ?? {};
  const squares = places.size > 0 ? squaresOf(puzzle, solution, judge) : [];
  const wrong = squares.find(({ verdict }) => verdict === 'wrong');
  if (wrong) return { kind: 'mistake', at: wrong.at, message: mistakeAt(wrong.at) };

  const placesOf = (some: { at: Point }[]) => some.flatMap(({ at }) => places.get(String(at)) ?? []);
  // Gestures that must keep their order cannot be picked from.
  const free = anyOrder ? spots.map((spot) => ({ spot, at: spot.to ?? spot.inGrid })) : [];
  const unmarked = squares.filter(({ verdict, wanted }) => verdict === 'open' && wanted !== EMPTY);
  const left = placesOf(squares.length > 0 ? unmarked : free).filter((place) => !isClue(place));
  if (left.length === 0) return { kind: 'move', ...doing(spots[0]!, size) };

  const { at, effort } = stepAmong(placesOf(squares.filter(({ verdict }) => verdict === 'right')), left);
  const [square, spot] = [
    squares.find((one) => isSameSpot(one.at, at)),
    free.find((one) => isSameSpot(one.at, at))?.spot,
  ];
  const done = spot && doing(spot, size);
  const message = `${square ? mustBe(at, square.wanted, names) : done!.message} ${REASONS[effort]}`;
  return {
    kind: 'step',
    message,
    at,
    effort,
    value: square?.wanted,
    marks: square?.withIt(),
    gestures: done?.gestures,
  };
}

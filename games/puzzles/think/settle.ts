import { Failure, isFailure } from '../../../contracts/messages/failure.ts';
import type { Point } from '../../../contracts/messages/geometry.ts';
import { firstFew } from '../../../contracts/messages/listing.ts';
import { timeLimit } from '../../../lib/work/time-limit.ts';
import { clueName } from '../rules/grid.ts';
import type { Doubt, Reading, Scene } from '../schemas/scene.ts';
import { checkRules } from './solvers.ts';

/** A reading that keeps the rules wins only if it is e^3, or 20, times as likely as any other that does. */
const CLEAR_LEAD = 3;
/** Less will do if they differ in what is a clue and what a player's mark, since both then show the same. */
const LEAD_ON_MARKS = 1.5;
const MOST_CELLS_NAMED = 6;

/** The scene as its likeliest reading that has exactly one solution. Where the rules leave a doubt, it is `unsure`. */
export function settle(seen: Scene, budgetMs: number): Scene {
  const { alternatives = [], doubtful = [], questions = [], isGuess, ...scene } = seen;
  const { game, id, marks, width, height, corners, picture } = scene;
  const doubt = { game, id, marks, width, height, corners, picture, questions };
  const checkTime = timeLimit(budgetMs);
  const readings = [{ ...scene, cost: 0, cells: [] }, ...alternatives].toSorted((a, b) => a.cost - b.cost);
  let winner: Reading | undefined;
  let firstFault: Failure | undefined;

  for (const reading of readings) {
    if (winner && reading.cost >= winner.cost + CLEAR_LEAD) break;
    if (reading.game === winner?.game) {
      const isAboutMarks = String(reading.marks) !== String(winner.marks);
      if (reading.id === winner.id || (isAboutMarks && reading.cost >= winner.cost + LEAD_ON_MARKS)) continue;
    }
    try {
      checkRules(reading, checkTime);
    } catch (error) {
      if (!isFailure(error, 'no-solution', 'several-solutions', 'bad-input')) throw error;
      firstFault ??= error;
      continue;
    }
    if (winner)
      throw refusal(
        'unsure',
        'The picture can be read as two proper puzzles',
        [...winner.cells, ...reading.cells],
        doubt,
      );
    winner = reading;
  }

  if (winner) return { ...scene, game: winner.game, id: winner.id, marks: winner.marks };
  if (isGuess) {
    const fault = firstFault!.code === 'several-solutions' ? 'several solutions' : 'no solution';
    const why = `The grid looks like ${game}, but as that it has ${fault}, so it is misread or another puzzle`;
    throw refusal('unknown-game', why, doubtful, doubt);
  }
  if (doubtful.length === 0 || !alternatives.some(({ cost }) => cost < CLEAR_LEAD))
    throw new Failure(firstFault!.code, firstFault!.message, doubt);
  throw refusal('unsure', 'No likely reading of the picture has exactly one solution', doubtful, doubt);
}

function refusal(code: 'unsure' | 'unknown-game', why: string, places: Point[], doubt: Doubt): Failure {
  const names = [...new Set(places.map((place) => clueName(doubt, place)))];
  const where = names.length > 0 ? `. In doubt: ${firstFew(names, MOST_CELLS_NAMED, '; ')}` : '';
  return new Failure(code, `${why}${where}.`, doubt);
}

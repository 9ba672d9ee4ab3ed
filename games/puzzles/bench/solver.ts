import { rounded } from '../../../contracts/messages/geometry.ts';
import { pathLength } from '../../../lib/geometry/route.ts';
import { median, range } from '../../../lib/geometry/statistics.ts';
import type { PuzzleName } from '../schemas/names.ts';
import { type Decision, isPress, pointOf } from '../schemas/scene.ts';
import { generatePuzzle } from '../simulate/puzzle-app.ts';
import { solve } from '../think/solve.ts';
import { inShortOrder } from '../think/travel.ts';
import { SAMPLES } from './samples.ts';

const TARGET_MS = { median: 50, worst: 2000 };
const LEAST_TRAVEL_SAVED = 0.25;

const travelOf = ({ gestures }: Decision) => pathLength(gestures.filter(isPress).map(pointOf));

async function measure(game: PuzzleName, preset: string, seeds: number[]) {
  const times: number[] = [];
  const totals = { gestures: 0, inReadingOrder: 0, inShortOrder: 0 };
  for (const seed of seeds) {
    const id = await generatePuzzle(game, preset, seed);
    const began = performance.now();
    const decision = solve({ game, id }, 10_000);
    const ordered = inShortOrder(decision);
    times.push(performance.now() - began);
    totals.gestures += decision.gestures.length;
    // With a keypad, the way to the keys and back is most of the travel, and no order shortens it much.
    if (!decision.anyOrder || !decision.gestures.every(isPress)) continue;
    totals.inReadingOrder += travelOf(decision);
    totals.inShortOrder += travelOf(ordered);
  }
  return {
    medianMs: rounded(median(times), 2),
    worstMs: rounded(Math.max(...times), 2),
    meanGestures: rounded(totals.gestures / seeds.length, 1),
    travelSaved: totals.inReadingOrder ? rounded(1 - totals.inShortOrder / totals.inReadingOrder, 3) : undefined,
  };
}

/** Times include the proof that there is one solution, and the ordering. */
export async function benchSolver({ puzzles, firstSeed }: { puzzles: number; firstSeed: number }) {
  const figures: Record<string, object> = {};
  let passed = true;
  for (const [game, { hardest, targetMs = TARGET_MS, savesNoTravel }] of SAMPLES) {
    for (const preset of hardest) {
      const name = `${game}:${preset}`;
      console.error(name);
      const {
        medianMs,
        worstMs,
        travelSaved = savesNoTravel ? 1 : 0,
      } = (figures[name] = await measure(game, preset, range(puzzles, firstSeed)));
      passed &&= medianMs < targetMs.median && worstMs < targetMs.worst && travelSaved >= LEAST_TRAVEL_SAVED;
    }
  }
  return { puzzles, ...figures, passed };
}

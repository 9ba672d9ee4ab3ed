import { rounded } from '../../../contracts/messages/geometry.ts';
import { pathLength } from '../../../lib/geometry/route.ts';
import { median, range } from '../../../lib/geometry/statistics.ts';
import type { PuzzleName } from '../schemas/names.ts';
import { type Decision, isPress, pointOf } from '../schemas/scene.ts';
import { generatePuzzle } from '../simulate/puzzle-app.ts';
import { solve } from '../think/solve.ts';
import { inShortOrder } from '../think/travel.ts';

/** The app's hardest of each game, and for Unruly some others. */
const PRESETS: Record<PuzzleName, string[]> = {
  unruly: ['8x8dt', '10x10dn', '14x14dn', '14x14udn', '24x24dn'],
  lightup: ['14x14b20s2d2'],
  fifteen: ['4x4'],
  galaxies: ['15x15dn', '7x7du'],
  keen: ['9dn', '6du'],
  loopy: ['10x10t0dh'],
  pearl: ['10x10dt'],
  range: ['16x11'],
  tents: ['15x15dt'],
  solo: ['3x3du', '4x4db'],
};
const TARGET = { medianMs: 50, worstMs: 2000, fifteenMs: 5000, travelSaved: 0.25 };
/** Taps in a fixed order, or by way of a keypad. */
const UNORDERED: PuzzleName[] = ['fifteen', 'keen', 'solo'];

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

/** Times include the proof that there is one solution, and the ordering. Fifteen spends time on a shorter answer. */
export async function benchSolver({ puzzles, firstSeed }: { puzzles: number; firstSeed: number }) {
  const figures: Record<string, object> = {};
  let passed = true;
  for (const [game, presets] of Object.entries(PRESETS) as [PuzzleName, string[]][]) {
    for (const preset of presets) {
      const name = game === 'unruly' ? preset : `${game}:${preset}`;
      console.error(name);
      const {
        medianMs,
        worstMs,
        travelSaved = UNORDERED.includes(game) ? 1 : 0,
      } = (figures[name] = await measure(game, preset, range(puzzles, firstSeed)));
      const isQuick =
        game === 'fifteen' ? worstMs < TARGET.fifteenMs : medianMs < TARGET.medianMs && worstMs < TARGET.worstMs;
      passed &&= isQuick && travelSaved >= TARGET.travelSaved;
    }
  }
  return { puzzles, ...figures, passed };
}

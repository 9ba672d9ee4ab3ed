import { rounded } from '../../../contracts/messages/geometry.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { totalling } from '../../../scripts/benchmarks/facet.ts';
import { puzzleNames } from '../schemas/names.ts';
import { type Deal, isSolved, type Options, playDeals } from './puzzles.ts';

const TARGET_SHARE = 78 / 80;
/** So that a slow computer gives its figures within 20 minutes too. What was not dealt by then counts as unsolved. */
const LAST_DEAL_MS = 18 * 60_000;

interface Extras {
  dialog?: boolean;
  keep?: string;
}

/** Deals each puzzle as `play` does by default, and plays it through the camera with one touch in twenty missed. */
export async function benchCollection({ games: each, dialog = false, keep, ...options }: Options & Extras) {
  const names = options.only ?? puzzleNames();
  const deals = range(each)
    .flatMap(() => names)
    .map((game, at): Deal => ({ game, seed: options.firstSeed + at, completionDialog: dialog, keep }));
  const began = performance.now();
  const played = await playDeals(deals, options, began + LAST_DEAL_MS);

  const total = totalling(played);
  const faults = {
    falselySolved: total(({ outcome, appAgrees }) => outcome === 'solved' && !appAgrees),
    lost: total(({ code }) => code === 'game-over'),
    collisions: total(({ collisions }) => collisions),
    tapsOnDialog: total(({ strayTaps }) => strayTaps),
  };
  const solved = total(isSolved);
  return {
    games: new Set(played.map(({ game }) => game)).size,
    dealt: played.length,
    solved,
    unsolved: played.filter((one) => !isSolved(one)).map(({ game }) => game),
    ...faults,
    taps: total(({ taps }) => taps),
    missedTaps: total(({ missedTaps }) => missedTaps),
    minutes: rounded((performance.now() - began) / 60_000, 1),
    passed: solved >= TARGET_SHARE * each * names.length && Object.values(faults).every((count) => count === 0),
  };
}

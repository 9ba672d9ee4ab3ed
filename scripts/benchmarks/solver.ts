import { rounded } from '../../contracts/geometry.ts';
import { generatePuzzle } from '../../services/simulator/phone/puzzle-app.ts';
import { solve } from '../../services/solver/solve.ts';
import { median, range } from '../../services/vision/statistics.ts';

const PRESETS = ['8x8dt', '10x10dn', '14x14dn', '14x14udn', '24x24dn'];

export async function benchSolver({ puzzles, firstSeed }: { puzzles: number; firstSeed: number }) {
  const figures: Record<string, object> = {};
  for (const preset of PRESETS) {
    console.error(preset);
    const times: number[] = [];
    for (const seed of range(puzzles, firstSeed)) {
      const id = await generatePuzzle('unruly', preset, seed);
      const began = performance.now();
      solve({ game: 'unruly', id }, 10_000);
      times.push(performance.now() - began);
    }
    figures[preset] = { medianMs: rounded(median(times), 2), worstMs: rounded(Math.max(...times), 2) };
  }
  return { puzzles, ...figures };
}

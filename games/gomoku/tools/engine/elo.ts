import { rounded } from '../../../../contracts/messages/geometry.ts';
import { mean } from '../../../../lib/geometry/statistics.ts';

const Z_95 = 1.96;

/** Null stands for a difference without bound, as at a score of 0 or 1. */
const eloOf = (score: number) =>
  score > 1e-9 && score < 1 - 1e-9 ? Math.round(-400 * Math.log10(1 / score - 1)) : null;

/**
 * The score, and the Elo difference with its 95 % interval, from the mean score of each pair of games.
 * The two games of an opening are not independent, so the pair is the sample. The interval is Wilson's, for as many
 * coin tosses as would scatter like these pairs; unlike the normal one, it stays honest near a clean sweep.
 */
export function rate(pairScores: number[]) {
  const pairs = pairScores.length;
  const score = mean(pairScores);
  const variance = mean(pairScores.map((pair) => (pair - score) ** 2));
  // Pairs that all end alike would otherwise claim certainty.
  const tosses = variance > 0 ? (pairs * score * (1 - score)) / variance : pairs;
  const pull = Z_95 ** 2 / tosses;
  const centre = (score + pull / 2) / (1 + pull);
  const radius = Math.sqrt(pull * score * (1 - score) + pull ** 2 / 4) / (1 + pull);
  return {
    score: rounded(score, 3),
    elo: eloOf(score),
    eloLow: eloOf(centre - radius),
    eloHigh: eloOf(centre + radius),
  };
}

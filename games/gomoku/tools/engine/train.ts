import { readFileSync, writeFileSync } from 'node:fs';
import { Failure, validate } from '../../../../contracts/messages/failure.ts';
import { type Random, seededRandom } from '../../../../lib/geometry/random.ts';
import { decodeText } from '../../../../lib/system/text.ts';
import { STRONGEST_LEVEL } from '../../rules/levels.ts';
import { Engine, readWeights } from '../../think/engine.ts';
import { fit } from './fit.ts';
import { enginePlayer, playMatch } from './match.ts';
import { levelOpenings } from './openings.ts';
import { PlayedGame } from './self-play.ts';

export interface TrainOptions {
  weights: string;
  epochs: number;
  rate: number;
  pairs: number;
  nodes: number;
  seed: number;
}

function readGames(file: string): PlayedGame[] {
  const lines = decodeText(readFileSync(file))
    .split(/[\r\n]/)
    .filter((line) => line.trim() !== '');
  return lines.map((line, index) => {
    const what = `Game ${index + 1} of ${file}`;
    try {
      return validate(PlayedGame, JSON.parse(line), what, 'bad-input');
    } catch (error) {
      throw error instanceof SyntaxError ? new Failure('bad-input', `${what} is not JSON.`) : error;
    }
  });
}

/** A match at equal nodes, from openings that the holder finds level. */
function challenge(challenger: Float32Array, holder: Float32Array, pairs: number, maxNodes: number, random: Random) {
  const playerOf = (weights: Float32Array) => enginePlayer(new Engine(weights), STRONGEST_LEVEL, { maxNodes });
  return playMatch([playerOf(challenger), playerOf(holder)], levelOpenings(new Engine(holder), random, pairs));
}

/** Fits the weights further, and replaces their file only if the new ones win a match against the old. */
export async function train(files: string[], options: TrainOptions) {
  const random = seededRandom(options.seed);
  const previous = readWeights(options.weights);
  const { weights, losses } = fit(previous, files.flatMap(readGames), options, random);
  const match = await challenge(weights, previous, options.pairs, options.nodes, random);
  const kept = match.wins > match.losses;
  if (kept) writeFileSync(options.weights, weights);
  return { losses, match, kept };
}

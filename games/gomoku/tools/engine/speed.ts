import { rounded } from '../../../../contracts/messages/geometry.ts';
import { seededRandom } from '../../../../lib/geometry/random.ts';
import { median } from '../../../../lib/geometry/statistics.ts';
import { shippedFile } from '../../../../lib/system/installation.ts';
import { newGame, play } from '../../rules/game.ts';
import { Engine } from '../../think/engine.ts';
import { levelOpenings } from './openings.ts';
import { ProtocolPlayer } from '../../show/terminal/protocol-player.ts';

const GAMES = 6;
const MOVES_PER_GAME = 16;
const NODES_PER_MOVE = 50_000;
const STARTS = 20;

function timeSearch(seed: number) {
  const engine = new Engine();
  const depths: number[] = [];
  let [nodes, ms] = [0, 0];
  for (let game of levelOpenings(engine, seededRandom(seed), GAMES)) {
    for (let moves = 0; moves < MOVES_PER_GAME && !game.outcome; moves++) {
      const began = performance.now();
      const thought = engine.think(game, { maxNodes: NODES_PER_MOVE });
      ms += performance.now() - began;
      nodes += thought.nodes;
      if (thought.nodes === NODES_PER_MOVE) depths.push(thought.depth);
      game = play(game, thought.move);
    }
  }
  return { nodesPerSecond: Math.round((1000 * nodes) / ms), medianDepth: median(depths) };
}

/**
 * What WebAssembly saves: the network's update for one stone, which is only part of a node's work, in plain
 * TypeScript. A stone changes about 24 points, of 32 numbers each; see `replace` in core/network.ts.
 */
function timePlainUpdate() {
  const [points, width, features, stones] = [24, 32, 256, 100_000];
  const embeddings = Int16Array.from({ length: (features + 4) * width }, (_, at) => (at % 7) - 3);
  const sums = new Int16Array(points * width);
  const total = new Int32Array(width);
  const began = performance.now();
  for (let change = 0; change < stones * points; change++) {
    const point = (change % points) * width;
    const row = (change % features) * width;
    for (let lane = 0; lane < width; lane++) {
      const at = row + lane;
      const before = sums[point + lane]!;
      const after = before + embeddings[at]! - embeddings[at + 32]! + embeddings[at + 64]! - embeddings[at + 96]!;
      sums[point + lane] = after;
      total[lane]! += (after & ~(after >> 31)) - (before & ~(before >> 31));
    }
  }
  return { plainUpdatesPerSecond: Math.round((1000 * stones) / (performance.now() - began)) };
}

/** From spawning the command to its OK. */
async function timeStart() {
  const times: number[] = [];
  while (times.length < STARTS) {
    const player = new ProtocolPlayer(`"${shippedFile('scripts', 'tablehand')}" engine`, {
      turnMs: 100,
      graceMs: 1000,
    });
    const began = performance.now();
    await player.begin(newGame());
    times.push(performance.now() - began);
    await player.close();
  }
  return { medianStartMs: rounded(median(times), 0), worstStartMs: rounded(Math.max(...times), 0) };
}

export const measureSpeed = async ({ seed }: { seed: number }) => ({
  ...timeSearch(seed),
  ...timePlainUpdate(),
  ...(await timeStart()),
});

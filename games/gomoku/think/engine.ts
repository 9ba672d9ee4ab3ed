import { readFileSync } from 'node:fs';
import { Failure } from '../../../contracts/messages/failure.ts';
import { shippedFile } from '../../../lib/system/installation.ts';
import type { Point } from '../rules/board.ts';
import { type Game, requireUnfinished } from '../rules/game.ts';
import { type BoardExports, colourCode, instantiate, pointOfCell, ruleCode, weightsIn } from './webassembly.ts';

/** See core/index.ts. */
interface Core extends BoardExports {
  prepareNetwork(): void;
  forget(): void;
  think(colour: number, maxNodes: number, maxDepth: number, inHaste: boolean, error: number, seed: number): void;
  seekForcedWin(colour: number, maxNodes: number): void;
  traceLine(colour: number): number;
  lineCell(index: number): number;
  nodeCount(): number;
  evaluate(colour: number): number;
  listRootMoves(colour: number): number;
  moveAfter(ply: number, count: number, previous: number): number;
  rootScore: { value: number };
  depthReached: { value: number };
  BEFORE_FIRST: { value: number };
  WIN: { value: number };
  PROVED: { value: number };
}

export interface Limits {
  /** On the clock of `performance.now()`. */
  deadline?: number;
  maxNodes?: number;
  maxDepth?: number;
  /** Asked several times a millisecond. A cancelled search returns the best that it has. */
  isCancelled?: () => boolean;
  /** Stops once the move is clear, without looking for its score or for a shorter win. */
  inHaste?: boolean;
  /** Looks only for a win by fours and threes. Without one, the move is that of a one-ply search. */
  threatsOnly?: boolean;
  /** Misjudges each position by up to this score, in a way that the seed decides. */
  misjudge?: { by: number; seed: number };
}

export interface Thought {
  move: Point;
  score: number;
  depth: number;
  nodes: number;
  line: Point[];
  winIn: number | null;
  lossIn: number | null;
}

const built = (name: string) => shippedFile('dist', 'games', 'gomoku', 'think', name);

export const readWeights = (path = built('weights.bin')): Float32Array =>
  new Float32Array(new Uint8Array(readFileSync(path)).buffer);

/** One search at a time, on the calling thread. What it has seen makes later searches quicker, and is never needed. */
export class Engine {
  private limits: Limits = {};
  private readonly core = instantiate<Core>(built('core.wasm'), () => this.mustStop());

  constructor(weights = readWeights()) {
    const target = weightsIn(this.core);
    if (weights.length !== target.length) {
      throw new Failure('bad-input', `The network has ${target.length} weights, not ${weights.length}.`);
    }
    target.set(weights);
    this.core.clear(5, ruleCode('freestyle'));
    this.core.prepareNetwork();
  }

  /** After this, a search that is limited by nodes or depth repeats itself exactly. */
  forget(): void {
    this.core.forget();
  }

  think(game: Game, limits: Limits): Thought {
    const { core } = this;
    const { maxNodes = Number.MAX_SAFE_INTEGER, maxDepth = 1000, inHaste = false, threatsOnly, misjudge } = limits;
    const colour = this.load(game);
    this.limits = limits;
    // Sound and misjudged scores must not meet in the table.
    if (misjudge) core.forget();
    core.think(colour, maxNodes, threatsOnly ? 1 : maxDepth, inHaste, misjudge?.by ?? 0, misjudge?.seed ?? 0);
    if (threatsOnly) core.seekForcedWin(colour, maxNodes);
    const nodes = core.nodeCount();
    const line = Array.from({ length: core.traceLine(colour) }, (_, index) => pointOfCell(core, core.lineCell(index)));
    if (misjudge) core.forget();

    const score = core.rootScore.value;
    const pliesIfProved = (ours: number) => (ours >= core.PROVED.value ? core.WIN.value - ours : null);
    const depth = core.depthReached.value;
    return { move: line[0]!, score, depth, nodes, line, winIn: pliesIfProved(score), lossIn: pliesIfProved(-score) };
  }

  /** What the network makes of a position without any search: its score, and the sensible moves, best first. */
  glance(game: Game): { score: number; moves: { point: Point; rank: number }[] } {
    const { core } = this;
    const colour = this.load(game);
    const count = core.listRootMoves(colour);
    let move = core.BEFORE_FIRST.value;
    const moves = Array.from({ length: count }, () => {
      move = core.moveAfter(0, count, move);
      return { point: pointOfCell(core, move & 1023), rank: move >> 10 };
    });
    return { score: core.evaluate(colour), moves };
  }

  private load(game: Game): number {
    requireUnfinished(game);
    const { core } = this;
    core.clear(game.size, ruleCode(game.rule));
    for (const { colour, column, row } of game.stones) core.play(colourCode(colour), core.cellAt(column, row));
    return colourCode(game.toMove);
  }

  private mustStop(): boolean {
    const { deadline = Infinity, isCancelled } = this.limits;
    return performance.now() >= deadline || isCancelled?.() === true;
  }
}

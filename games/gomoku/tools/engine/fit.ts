import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { rounded } from '../../../../contracts/messages/geometry.ts';
import { type Random, shuffled } from '../../../../lib/geometry/random.ts';
import { shippedFile } from '../../../../lib/system/installation.ts';
import { DEFAULT_SIZE } from '../../rules/board.ts';
import { parsePoint } from '../../rules/formats/move-list.ts';
import { SCORE_SCALE } from '../../show/commentary.ts';
import { type BoardExports, instantiate, ruleCode, weightsIn } from '../../think/webassembly.ts';
import type { PlayedGame } from './self-play.ts';

/** See trainer/index.ts. */
interface Trainer extends BoardExports {
  prepareRows(): void;
  study(colour: number, winChance: number, bestCell: number, isLearning: boolean): void;
  step(rate: number): void;
  resetLosses(): void;
  positions: { value: number };
  valueLoss: { value: number };
  policyLoss: { value: number };
}

interface Lesson {
  cells: number[];
  /** For the last moves of the game. */
  bestCells: number[];
  winChances: number[];
}

const GAMES_PER_STEP = 16;
const GAMES_PER_HELD_OUT = 40;
/** How much of a position's target comes from what happened later, and not from its own search. */
const HINDSIGHT = 0.7;

/** Only training needs this module, so the build leaves it out. */
function loadTrainer(): Trainer {
  const module = shippedFile('dist', 'games', 'gomoku', 'tools', 'engine', 'trainer.wasm');
  if (!existsSync(module)) {
    const options = ['--config', 'lib/asconfig.json', '--outFile', module];
    execFileSync('node_modules/.bin/asc', ['games/gomoku/tools/engine/trainer/index.ts', ...options], {
      cwd: shippedFile(),
    });
  }
  const trainer = instantiate<Trainer>(module, () => false);
  trainer.clear(DEFAULT_SIZE, ruleCode('freestyle'));
  return trainer;
}

export function randomWeights(random: Random): Float32Array {
  return weightsIn(loadTrainer()).map(() => random.between(-0.1, 0.1));
}

/** Each position's chance of a win, for the colour to move. Hindsight stops at a move that was only exploring. */
function winChancesIn({ moves, best, scores }: PlayedGame): number[] {
  const chances = scores.map((score) => 1 / (1 + Math.exp(-score / SCORE_SCALE)));
  for (let at = chances.length - 2; at >= 0; at--) {
    if (best[at] !== moves[moves.length - best.length + at]) continue;
    chances[at] = (1 - HINDSIGHT) * chances[at]! + HINDSIGHT * (1 - chances[at + 1]!);
  }
  return chances;
}

function lessonOf(trainer: Trainer, game: PlayedGame): Lesson {
  const cellsOf = (names: string[]) => names.map(parsePoint).map(({ column, row }) => trainer.cellAt(column, row));
  return { cells: cellsOf(game.moves), bestCells: cellsOf(game.best), winChances: winChancesIn(game) };
}

function study(trainer: Trainer, { cells, bestCells, winChances }: Lesson, isLearning: boolean): void {
  trainer.clear(DEFAULT_SIZE, ruleCode('freestyle'));
  const opening = cells.length - bestCells.length;
  for (const [at, cell] of cells.entries()) {
    if (at >= opening) trainer.study(at % 2, winChances[at - opening]!, bestCells[at - opening]!, isLearning);
    trainer.play(at % 2, cell);
  }
}

function takeLosses(trainer: Trainer) {
  const positions = trainer.positions.value;
  const mean = ({ value }: { value: number }) => rounded(value / positions, 4);
  const losses = { positions, value: mean(trainer.valueLoss), policy: mean(trainer.policyLoss) };
  trainer.resetLosses();
  return losses;
}

/** Fits weights to games. The losses are cross-entropies on games that it does not learn from. */
export function fit(
  start: Float32Array,
  games: PlayedGame[],
  options: { epochs: number; rate: number },
  random: Random,
) {
  const trainer = loadTrainer();
  weightsIn(trainer).set(start);
  trainer.prepareRows();
  const lessons = games.map((game) => lessonOf(trainer, game));
  const isHeldOut = (index: number) => index % GAMES_PER_HELD_OUT === 0;
  const taught = lessons.filter((_, index) => !isHeldOut(index));
  function examine() {
    trainer.resetLosses();
    for (const lesson of lessons.filter((_, index) => isHeldOut(index))) study(trainer, lesson, false);
    return takeLosses(trainer);
  }

  const before = examine();
  const total = options.epochs * taught.length;
  for (let epoch = 0, studied = 0; epoch < options.epochs; epoch++) {
    for (const lesson of shuffled(taught, random)) {
      study(trainer, lesson, true);
      if (++studied % GAMES_PER_STEP === 0) trainer.step(options.rate * (1 - studied / total));
    }
  }
  const onTaught = takeLosses(trainer);
  return { weights: weightsIn(trainer).slice(), losses: { before, onTaught, after: examine() } };
}

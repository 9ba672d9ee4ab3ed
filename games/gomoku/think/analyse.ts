import { printPoint } from '../rules/board.ts';
import { forbiddenPoints, type Game } from '../rules/game.ts';
import type { Level } from '../rules/levels.ts';
import type { Analysis } from '../schemas/messages.ts';
import type { Engine, Limits } from './engine.ts';
import { thinkAtLevel } from './levels.ts';
import { deadlineFor } from './timing.ts';

export interface Effort extends Pick<Limits, 'maxNodes' | 'threatsOnly'> {
  level: Level;
  budgetMs: number;
  /** When the budget began to run, on the clock of `performance.now()`. */
  began?: number;
}

export function analyse(
  engine: Engine,
  game: Game,
  { level, budgetMs, maxNodes, threatsOnly, began = performance.now() }: Effort,
): Analysis {
  const forbidden = game.rule === 'renju' && { forbidden: forbiddenPoints(game).map(printPoint) };
  const thought = thinkAtLevel(engine, game, level, { deadline: deadlineFor(began, budgetMs), maxNodes, threatsOnly });
  return { ...thought, move: printPoint(thought.move), line: thought.line.map(printPoint), ...forbidden };
}

import { printPoint } from '../../../contracts/gomoku/board.ts';
import { forbiddenPoints, type Game } from '../../../contracts/gomoku/game.ts';
import type { Analysis } from '../../../contracts/gomoku/messages.ts';
import type { Engine } from './engine.ts';
import { thinkAtLevel } from './levels.ts';
import { deadlineFor } from './timing.ts';

export interface Effort {
  level: number;
  budgetMs: number;
  maxNodes?: number;
  /** When the budget began to run, on the clock of `performance.now()`. */
  began?: number;
}

export function analyse(
  engine: Engine,
  game: Game,
  { level, budgetMs, maxNodes, began = performance.now() }: Effort,
): Analysis {
  const forbidden = game.rule === 'renju' && { forbidden: forbiddenPoints(game).map(printPoint) };
  const thought = thinkAtLevel(engine, game, level, { deadline: deadlineFor(began, budgetMs), maxNodes });
  return { ...thought, move: printPoint(thought.move), line: thought.line.map(printPoint), ...forbidden };
}

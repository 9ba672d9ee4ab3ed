import { Failure } from '../../../contracts/failure.ts';
import { contentAt, printPoint } from '../../../contracts/gomoku/board.ts';
import { parseGame, PRINTERS } from '../../../contracts/gomoku/formats.ts';
import { type Game, play, withSize } from '../../../contracts/gomoku/game.ts';
import type { Analysis } from '../../../contracts/gomoku/messages.ts';
import { parsePoint } from '../../../contracts/gomoku/move-list.ts';
import { count } from '../../../contracts/narration.ts';
import { analyse } from '../../solver/gomoku/analyse.ts';
import { Engine } from '../../solver/gomoku/engine.ts';
import { levelIn } from '../commands/engine.ts';
import type { Answer, Family, SolveOptions } from './family.ts';
import { atStartUp } from './start-up.ts';

const loadEngine = atStartUp(() => new Engine());

const refusePhoto = () =>
  Promise.reject(new Failure('unknown-game', 'Gomoku is not read from photos; give its moves instead.'));

export const gomoku: Family = {
  games: ['gomoku'],
  readPhoto: refusePhoto,
  solvePhoto: refusePhoto,
  solveText,
};

async function solveText(text: string, options: SolveOptions): Promise<Answer> {
  if (options.gcode) throw new Failure('bad-input', '--gcode is for puzzles.');
  const engine = await loadEngine();
  const began = performance.now();
  const { size, rule, timeMs, maxNodes, threatsOnly, format = 'text' } = options;
  if (format === 'log-solve') throw new Failure('bad-input', '--format log-solve is for Unruly, not Gomoku.');
  const game = parseGame(text, size ? withSize({ rule }, size.width, size.height) : { rule });
  // An answer must not depend on the inputs before it.
  engine.forget();
  const analysis = analyse(engine, game, { level: levelIn(options), budgetMs: timeMs, maxNodes, threatsOnly, began });
  return {
    fields: { game: 'gomoku', size: game.size, rule: game.rule, toMove: game.toMove, ...analysis },
    text: () =>
      format === 'text' ? show(game, analysis) : PRINTERS[format](play(game, parsePoint(analysis.move))).trimEnd(),
  };
}

function drawBoard(game: Game, { move, forbidden = [] }: Analysis): string[] {
  const indices = Array.from({ length: game.size }, (_, index) => index);
  const mark = (column: number, row: number) => {
    const name = printPoint({ column, row });
    const content = contentAt(game, { column, row });
    if (content !== 'empty') return content === 'black' ? 'X' : 'O';
    return name === move ? '*' : forbidden.includes(name) ? '!' : '.';
  };
  const rows = indices.map((row) => `${String(row + 1).padStart(4)} ${indices.map((at) => mark(at, row)).join(' ')}`);
  return [...rows.reverse(), `     ${indices.map((column) => printPoint({ column, row: 0 })[0]).join(' ')}`];
}

function show(game: Game, analysis: Analysis): string {
  const { move, score, depth, nodes, line, winIn, lossIn, forbidden = [] } = analysis;
  const moves = (plies: number) => count(Math.ceil(plies / 2), 'move');
  const verdict = winIn ? `wins within ${moves(winIn)}` : lossIn ? `loses within ${moves(lossIn)}` : `scores ${score}`;
  return [
    `gomoku ${game.size}x${game.size} ${game.rule}`,
    ...drawBoard(game, analysis),
    ...(forbidden.length > 0 ? [`Forbidden to black: ${forbidden.join(' ')}`] : []),
    `${game.toMove === 'black' ? 'Black' : 'White'} plays ${move} and ${verdict} (depth ${depth}, ${count(nodes, 'node')}).`,
    `Line: ${line.join(' ')}`,
  ].join('\n');
}

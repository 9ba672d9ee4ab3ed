import { count } from '../../../../contracts/jobs/narration.ts';
import { Failure, messageOf } from '../../../../contracts/messages/failure.ts';
import type { Answer, Family, Photo, ReadOptions, SolveOptions } from '../../../../lib/terminal/family.ts';
import { longestSideOf, writeOverlay } from '../../../../lib/terminal/overlay-file.ts';
import { atStartUp, openCv } from '../../../../lib/terminal/start-up.ts';
import type { Colour } from '../../rules/board.ts';
import { parseGame, PRINTERS } from '../../rules/formats/formats.ts';
import { parsePoint } from '../../rules/formats/move-list.ts';
import { type Game, newGame, play, type Variant, withSize } from '../../rules/game.ts';
import { gameOf } from '../../rules/position.ts';
import type { Analysis, Position } from '../../schemas/messages.ts';
import { type BoardScene, positionIn } from '../../schemas/scene.ts';
import { analyse } from '../../think/analyse.ts';
import { Engine } from '../../think/engine.ts';
import { levelIn } from '../commands/engine.ts';
import { drawBoard } from './board-diagram.ts';

const loadEngine = atStartUp(() => new Engine());
const vision = atStartUp(() => import('../../see/board/read-board.ts'));

export const gomoku: Family = {
  games: ['gomoku'],

  async readPhoto(photo, options) {
    const scene = await look(photo, options);
    checkOptions(options);
    return { fields: scene, text: () => showScene(scene) };
  },

  async solvePhoto(photo, options) {
    const scene = await look(photo, options);
    const { rule = 'freestyle', toMove, overlay } = options;
    const position = () => gameOf({ size: scene.size, rule, position: positionOf(scene, toMove), moves: [] });
    const { fields, text, analysis } = await solvePosition(position, options, scene.hidden);
    if (overlay) {
      const { overlayBoard } = await import('../../see/overlay.ts');
      await writeOverlay(overlay, photo, () => overlayBoard(photo.bytes, scene, analysis, longestSideOf(scene)));
    }
    return { fields: { ...scene, ...fields }, text };
  },

  async solveText(text, options) {
    if (options.toMove) throw new Failure('bad-input', '--to-move is for photos; moves tell whose turn it is.');
    return solvePosition(() => parseGame(text, variantIn(options)), options);
  },
};

function checkOptions({ gcode, format }: Partial<SolveOptions>): void {
  if (gcode) throw new Failure('bad-input', '--gcode is for puzzles.');
  if (format === 'log-solve') throw new Failure('bad-input', '--format log-solve is for Unruly, not Gomoku.');
}

const variantIn = ({ size, rule }: Partial<SolveOptions>): Variant =>
  size ? withSize({ rule }, size.width, size.height) : { rule };

async function look({ bytes }: Photo, options: ReadOptions): Promise<BoardScene> {
  const { game, corners, inSquares } = options;
  const size = options.size && sizeOfBoard(options);
  if (!corners) await openCv();
  return (await vision()).readBoardIn(bytes, { size, corners, inSquares, mayBePuzzle: !game });
}

function positionOf(scene: BoardScene, toMove?: Colour): Position {
  try {
    return positionIn(scene, toMove);
  } catch (error) {
    throw new Failure('bad-input', messageOf(error).replace(/\.$/, ', with --to-move black or white.'));
  }
}

/** A size that no board has is a fault only if the game was named. */
function sizeOfBoard(options: ReadOptions): number {
  try {
    return newGame(variantIn(options)).size;
  } catch (error) {
    throw options.game ? error : new Failure('no-grid', 'No board has that size.');
  }
}

async function solvePosition(
  position: () => Game,
  options: SolveOptions,
  hidden?: string[],
): Promise<Answer & { analysis: Analysis }> {
  checkOptions(options);
  const engine = await loadEngine();
  const began = performance.now();
  const { timeMs, maxNodes, threatsOnly, format = 'text' } = options;
  const game = position();
  // An answer must not depend on the inputs before it.
  engine.forget();
  const analysis = analyse(engine, game, { level: levelIn(options), budgetMs: timeMs, maxNodes, threatsOnly, began });
  return {
    analysis,
    fields: { game: 'gomoku', size: game.size, rule: game.rule, toMove: game.toMove, ...analysis },
    text: () =>
      format === 'text' || format === 'log-solve'
        ? show(game, analysis, hidden)
        : PRINTERS[format](play(game, parsePoint(analysis.move))).trimEnd(),
  };
}

const marking = (names: string[], mark: string) => Object.fromEntries(names.map((name) => [name, mark]));

const noteHidden = (hidden: string[]) =>
  hidden.length > 0 ? [`Covered, and taken as empty: ${hidden.join(' ')}`] : [];

function showScene({ size, rows, inSquares, confidences, hidden = [] }: BoardScene): string {
  const cells = [...rows.toReversed().join('')].map((mark) =>
    mark === 'X' ? 'black' : mark === 'O' ? 'white' : 'empty',
  );
  const confidence = Math.min(...confidences.flat().filter((ofPoint) => ofPoint > 0));
  return [
    `gomoku ${size}x${size}${inSquares ? ', inside the squares' : ''} (confidence ${confidence.toFixed(2)})`,
    ...drawBoard({ size, cells }, marking(hidden, '?')),
    ...noteHidden(hidden),
  ].join('\n');
}

function show(game: Game, analysis: Analysis, hidden: string[] = []): string {
  const { move, score, depth, nodes, line, winIn, lossIn, forbidden = [] } = analysis;
  const moves = (plies: number) => count(Math.ceil(plies / 2), 'move');
  const verdict = winIn ? `wins within ${moves(winIn)}` : lossIn ? `loses within ${moves(lossIn)}` : `scores ${score}`;
  return [
    `gomoku ${game.size}x${game.size} ${game.rule}`,
    ...drawBoard(game, { ...marking(hidden, '?'), ...marking(forbidden, '!'), [move]: '*' }),
    ...noteHidden(hidden),
    ...(forbidden.length > 0 ? [`Forbidden to black: ${forbidden.join(' ')}`] : []),
    `${game.toMove === 'black' ? 'Black' : 'White'} plays ${move} and ${verdict} (depth ${depth}, ${count(nodes, 'node')}).`,
    `Line: ${line.join(' ')}`,
  ].join('\n');
}

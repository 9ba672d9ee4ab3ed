import { z } from 'zod';
import { isNamedAsFile } from '../../../../lib/terminal/inputs.ts';
import { checkedBy } from '../../../../lib/terminal/options.ts';
import { inSgfCharset } from '../../rules/formats/sgf-charset.ts';
import { Option } from 'commander';
import { count } from '../../../../contracts/jobs/narration.ts';
import { Failure, messageOf } from '../../../../contracts/messages/failure.ts';
import type { Answer, Offline, Photo, ReadOptions, SolveOptions } from '../../../../lib/terminal/offline.ts';
import { longestSideOf } from '../../../../lib/terminal/output-files.ts';
import { atStartUp, openCv } from '../../../../lib/terminal/start-up.ts';
import { type Colour, COLOURS, printPoint, type Rule, RULES } from '../../rules/board.ts';
import { GAME_FORMATS, type GameFormat, looksLikeGomoku, parseRecord, PRINTERS } from '../../rules/formats/formats.ts';
import { parsePoint } from '../../rules/formats/move-list.ts';
import { type Game, newGame, play, type Variant, withSize } from '../../rules/game.ts';
import { printAct, printOpening } from '../../rules/openings/notation.ts';
import { after, type Opening } from '../../rules/openings/opening.ts';
import { gameOf } from '../../rules/position.ts';
import type { Analysis, Position } from '../../schemas/messages.ts';
import { type BoardScene, positionIn } from '../../schemas/scene.ts';
import { levelIn, levelOption } from './level.ts';
import { drawBoard, marked } from './board-diagram.ts';

const loadEngine = atStartUp(async () => {
  const [{ Engine }, { analyse }, { decide }] = await Promise.all([
    import('../../think/engine.ts'),
    import('../../think/analyse.ts'),
    import('../../think/openings/choices.ts'),
  ]);
  return { engine: new Engine(), analyse, decide };
});
const vision = atStartUp(() => import('../../see/read-board.ts'));

interface Flags {
  inSquares?: boolean;
  rule?: Rule;
  toMove?: Colour;
  level?: string;
  maxNodes?: number;
  threatsOnly?: boolean;
}

const inSquaresOption = () =>
  new Option(
    '--in-squares',
    'Gomoku stones lie inside the squares, and the corners are the middles of the corner squares',
  );

const solveOptions = () => [
  inSquaresOption(),
  new Option('--rule <rule>', "Gomoku's rule; freestyle unless the file names another").choices(RULES),
  new Option('--to-move <colour>', 'in a photo of a board, if the counts of stones do not tell').choices(COLOURS),
  levelOption(),
  new Option('--threats-only', 'look only for a Gomoku win by continuous fours and threes'),
  new Option('--max-nodes <n>', 'the most Gomoku positions to search for one input').argParser(
    checkedBy(z.int().positive(), Number),
  ),
];

export default {
  usage: {
    read: { summary: 'the Gomoku board', options: () => [inSquaresOption()] },
    solve: {
      summary: 'find the move in each Gomoku position',
      options: solveOptions,
      formats: { names: GAME_FORMATS, help: 'the others, a Gomoku game with the move made' },
    },
  },
  look,
  read: (scene) => ({ fields: scene, text: () => showScene(scene) }),

  async solve(scene, options, { bytes }) {
    const { rule = 'freestyle', toMove } = options;
    const position = () => gameOf({ size: scene.size, rule, position: positionOf(scene, toMove), moves: [] });
    const { fields, text, analysis } = await solvePosition(position, options, scene);
    const overlay = async () =>
      (await import('../../see/overlay.ts')).overlayBoard(bytes, scene, analysis, longestSideOf(scene));
    return { fields: { ...scene, ...fields }, text, overlay };
  },

  text: {
    recognises: looksLikeGomoku,
    inPlace: {
      name: 'a list of moves',
      is: (argument, game) => looksLikeGomoku(argument) || (game === 'gomoku' && !isNamedAsFile(argument)),
    },
    decode: inSgfCharset,
    async solve(text, options) {
      if (options.toMove) throw new Failure('bad-input', '--to-move is for photos; moves tell whose turn it is.');
      const { game, opening } = parseRecord(text, variantIn(options));
      const isOpen = opening && opening.steps.length > 0 && opening.game.stones.length === game.stones.length;
      return isOpen ? solveOpening(opening, options) : solvePosition(() => game, options, { opening });
    },
  },
} satisfies Offline<BoardScene, Flags>;

const variantIn = ({ size, rule }: ReadOptions & Flags): Variant =>
  size ? withSize({ rule }, size.width, size.height) : { rule };

async function look({ bytes }: Photo, options: ReadOptions & Flags): Promise<BoardScene> {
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
function sizeOfBoard(options: ReadOptions & Flags): number {
  try {
    return newGame(variantIn(options)).size;
  } catch (error) {
    throw options.game ? error : new Failure('no-grid', 'No board has that size.');
  }
}

async function solvePosition(
  position: () => Game,
  options: SolveOptions & Flags,
  { hidden, opening }: { hidden?: string[]; opening?: Opening },
): Promise<Answer & { analysis: Analysis }> {
  const { engine, analyse } = await loadEngine();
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
      format === 'text'
        ? show(game, analysis, hidden)
        : printAs(format, play(game, parsePoint(analysis.move)), opening),
  };
}

async function solveOpening(opening: Opening, options: SolveOptions & Flags): Promise<Answer> {
  const { engine, decide } = await loadEngine();
  const { timeMs, maxNodes, format = 'text' } = options;
  engine.forget();
  const chosen = decide(engine, opening, maxNodes ? { nodes: maxNodes } : { budgetMs: timeMs });
  const [next, acts] = [after(opening, chosen), chosen.map(printAct)];
  const { size, rule } = next.game;
  const lines = [
    `gomoku ${size}x${size} ${rule}, ${opening.rule}`,
    ...drawBoard(next.game, next.steps.length > 0 ? marked(next.offers?.map(printPoint) ?? [], '*') : {}),
    `The engine's choice: ${acts.join(', ')}`,
  ];
  return {
    fields: { game: 'gomoku', size, rule, acts, opening: printOpening(next) },
    text: () => (format === 'text' ? lines.join('\n') : printAs(format, next.game, next)),
  };
}

const printAs = (format: string, game: Game, opening?: Opening) =>
  PRINTERS[format as GameFormat](game, { opening }).trimEnd();

const noteHidden = (hidden: string[]) =>
  hidden.length > 0 ? [`Covered, and taken as empty: ${hidden.join(' ')}`] : [];

function showScene({ size, rows, inSquares, confidences, hidden = [] }: BoardScene): string {
  const cells = [...rows.toReversed().join('')].map((mark) =>
    mark === 'X' ? 'black' : mark === 'O' ? 'white' : 'empty',
  );
  const confidence = Math.min(...confidences.flat().filter((ofPoint) => ofPoint > 0));
  return [
    `gomoku ${size}x${size}${inSquares ? ', inside the squares' : ''} (confidence ${confidence.toFixed(2)})`,
    ...drawBoard({ size, cells }, marked(hidden, '?')),
    ...noteHidden(hidden),
  ].join('\n');
}

function show(game: Game, analysis: Analysis, hidden: string[] = []): string {
  const { move, score, depth, nodes, line, winIn, lossIn, forbidden = [] } = analysis;
  const moves = (plies: number) => count(Math.ceil(plies / 2), 'move');
  const verdict = winIn ? `wins within ${moves(winIn)}` : lossIn ? `loses within ${moves(lossIn)}` : `scores ${score}`;
  return [
    `gomoku ${game.size}x${game.size} ${game.rule}`,
    ...drawBoard(game, { ...marked(hidden, '?'), ...marked(forbidden, '!'), [move]: '*' }),
    ...noteHidden(hidden),
    ...(forbidden.length > 0 ? [`Forbidden to black: ${forbidden.join(' ')}`] : []),
    `${game.toMove === 'black' ? 'Black' : 'White'} plays ${move} and ${verdict} (depth ${depth}, ${count(nodes, 'node')}).`,
    `Line: ${line.join(' ')}`,
  ].join('\n');
}

import { isFailure } from '../../../../contracts/messages/failure.ts';
import type { Quad } from '../../../../contracts/messages/geometry.ts';
import {
  changedCells,
  checkRefusal,
  cornerShift,
  listed,
  type Replayer,
  SAME,
  SEARCH_MS,
  varies,
  type Verdict,
  verdictOn,
} from '../../../../lib/terminal/replay-checks.ts';
import { printPoint } from '../../rules/board.ts';
import { isFullStrength, type Level, STRONGEST_LEVEL } from '../../rules/levels.ts';
import { parsePoint } from '../../rules/formats/move-list.ts';
import { isLegal } from '../../rules/game.ts';
import { gameOf } from '../../rules/position.ts';
import type { GomokuJob, Match, MatchEvent } from '../../schemas/match.ts';
import type { Analysis } from '../../schemas/messages.ts';
import type { BoardScene } from '../../schemas/scene.ts';
import { readBoardIn } from '../../see/read-board.ts';
import { analyse } from '../../think/analyse.ts';
import { Engine } from '../../think/engine.ts';

/** A search is bounded by nodes, so that it ends alike on every machine. A proof had help from earlier searches. */
const LEAST_NODES = { usual: 2000, forProof: 500_000 };

let engine: Engine | undefined;

export default ((event, { match }) => {
  if (!match) return [];
  if (event.type === 'board-seen') {
    // The job sought the board once, and followed it from then on.
    const corners = match.board && event.board.corners;
    return [{ of: 'vision', run: async (picture) => compareBoards(event.board, await read(picture, match, corners)) }];
  }
  if (event.type === 'chosen' || event.type === 'hinted') {
    const level = event.type === 'chosen' ? match.level : STRONGEST_LEVEL;
    return [{ of: 'solver', run: () => checkMove(event.analysis, match, level) }];
  }
  return checkRefusal(event, async (picture) => {
    const { rows } = await read(picture, match).catch((error: unknown) => {
      if (!match.board || !isFailure(error, 'no-grid')) throw error;
      return read(picture, match, match.board.corners);
    });
    return rows.join('/');
  });
}) satisfies Replayer<MatchEvent, GomokuJob>;

const read = (picture: Buffer, { size, inSquares = false }: Match, corners?: Quad) =>
  readBoardIn(picture, { size, inSquares, corners, keepDoubts: true });

function compareBoards(then: BoardScene, now: BoardScene): Verdict {
  const { size } = then;
  if (size !== now.size) return verdictOn(`The board was ${size}x${size}, and is now ${now.size}x${now.size}.`);
  const points = changedCells(then.rows, now.rows, (column, row) => printPoint({ column, row: size - 1 - row }));
  return verdictOn(points.length > 0 && `${listed(points)}.`, cornerShift(then.corners, now.corners, size - 1));
}

/** The clock and, at the lower levels, chance have a say in the move. What was proved must hold. */
function checkMove(then: Analysis, match: Match, level: Level): Verdict {
  const game = gameOf(match);
  if (!isLegal(game, parsePoint(then.move))) return verdictOn(`${then.move} is not a legal move.`);
  const isProved = !!(then.winIn ?? then.lossIn);
  (engine ??= new Engine()).forget();
  const now = analyse(engine, game, {
    level: isProved ? STRONGEST_LEVEL : level,
    budgetMs: SEARCH_MS,
    maxNodes: isProved ? Math.max(4 * then.nodes, LEAST_NODES.forProof) : Math.max(then.nodes, LEAST_NODES.usual),
  });
  const [was, is] = [then, now].map(({ forbidden = [] }) => forbidden.toSorted().join(' ') || 'none');
  const verdict = verdictOn(
    !!then.winIn && !now.winIn && `A win by ${then.move} was proved, and none is found now.`,
    !!then.lossIn && !now.lossIn && 'A loss was proved, and none is found now.',
    was !== is && `The forbidden points were ${was}, and are now ${is}.`,
  );
  if (verdict !== SAME || then.move === now.move) return verdict;

  const chance = isFullStrength(level) ? '' : ` Level ${level} plays partly by chance.`;
  return varies(`It chose ${then.move} (score ${then.score}), and now ${now.move} (score ${now.score}).${chance}`);
}

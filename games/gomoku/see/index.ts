import { count } from '../../../contracts/jobs/narration.ts';
import { frameTask, overlayTask, type See } from '../../../lib/imaging/see.ts';
import { gridStages } from '../../../lib/imaging/stages/grid-stages.ts';
import type { BoardScene } from '../schemas/scene.ts';
import { drawBoardOverlay, findStones, readBoard } from '../subjects.ts';
import { readBoardIn } from './read-board.ts';
import { findStonesIn } from './loose-stones.ts';
import { overlayBoard } from './overlay.ts';

export default {
  tasks: [
    frameTask(readBoard, async (bytes, { hints }) => ({ board: await readBoardIn(bytes, hints) })),
    frameTask(findStones, findStonesIn),
    overlayTask(drawBoardOverlay, (bytes, { board, advice }) => overlayBoard(bytes, board, advice)),
  ],
  read: (bytes, { game, size, corners, inSquares }) =>
    readBoardIn(bytes, { size: size?.width, corners, inSquares, mayBePuzzle: !game }),
  describe: ({ size, rows }) =>
    `a ${size}x${size} board with ${count(rows.join('').replaceAll('.', '').length, 'stone')}`,
  stages: gridStages('board', 'As a Gomoku board'),
} satisfies See<BoardScene>;

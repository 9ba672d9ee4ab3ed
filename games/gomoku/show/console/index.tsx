import { count } from '../../../../contracts/jobs/narration.ts';
import { type ConsoleFacet, CORRECTED_CASES } from '../../../../lib/console/facet.ts';
import { gameOf } from '../../rules/position.ts';
import type { BoardAnswer } from '../../schemas/answers.ts';
import type { GomokuJob, MatchEvent } from '../../schemas/match.ts';
import { sightOfBoard } from './camera-marks.tsx';
import { NewGame } from './new-game.tsx';
import { GomokuPage } from './page.tsx';
import { VirtualBoard } from './virtual-board.tsx';

const STONES = { '#1b1c20': ['12 48', '24 36', '36 24', '48 12'], '#fafaf6': ['24 24', '36 36', '48 36'] };

const art = (
  <>
    <rect width="60" height="60" fill="#e0b66f" />
    <path d={[12, 24, 36, 48].map((at) => `M0 ${at}h60M${at} 0v60`).join('')} stroke="#5e4318" stroke-width="0.7" />
    {Object.entries(STONES).map(([fill, places]) =>
      places.map((place) => <circle transform={`translate(${place})`} r="5.4" fill={fill} />),
    )}
  </>
);

export default {
  Page: GomokuPage,
  Form: NewGame,
  things: 'the board and the tray',
  touches: 'a stone',
  card: { invitation: () => 'Play against the robot', art },
  demo: () => ({
    game: 'gomoku',
    id: 'e5 e4 g4 f5',
    gomoku: { size: 9, level: 2, colour: 'black' },
    opponent: 'simulated',
  }),
  hasShownEnough: ({ match }) => match!.moves.length > 0,
  requests: 'own',
  activityOf: ({ match }) => `Playing Gomoku: ${count(match!.moves.length, 'move')} so far.`,
  resultOf: ({ match }) => `The game ended after ${count(gameOf(match!).stones.length, 'move')}.`,
  sightOf: ({ match }) => match?.board && sightOfBoard(match.board, match.chosen),
  stepSightOf(taken, shown) {
    const isAdvice = shown.type === 'chosen' || shown.type === 'hinted';
    const point = isAdvice ? shown.analysis.move : (shown as { point?: string }).point;
    return taken.type === 'board-seen' ? sightOfBoard(taken.board, point) : undefined;
  },
  VirtualBoard,
  downloadsOf: (journal) => [
    ...(journal.some(({ type }) => type === 'set-up') ? [{ label: 'SGF', file: 'game.sgf' }] : []),
    ...(journal.some(({ type }) => type === 'corrected') ? [CORRECTED_CASES] : []),
  ],
  stageHint: {
    field: 'size',
    knownAt: (journal) => journal.find((entry) => entry.type === 'board-seen')?.board.size,
  },
  describeAnswer: ({ toMove, analysis }: Partial<BoardAnswer>) =>
    analysis && `This is Gomoku, and ${toMove} does best to play ${analysis.move}.`,
} satisfies ConsoleFacet<GomokuJob, MatchEvent>;

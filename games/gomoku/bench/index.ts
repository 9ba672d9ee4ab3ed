import { inspectWorld } from '../../../contracts/subjects/index.ts';
import { type Bench, count } from '../../../scripts/benchmarks/facet.ts';
import { gameOf, rowsOf } from '../rules/position.ts';
import { type GomokuJob, MatchSettings } from '../schemas/match.ts';
import type { BoardWorld } from '../simulate/fields.ts';
import { benchBoards } from './boards.ts';
import { benchGomokuHand, benchGomokuTurn } from './gomoku-turn.ts';
import { benchGomoku } from './gomoku.ts';
import { benchReview } from './review.ts';

/** The robot, as white, has an open three, and wins in two moves. */
const ENDGAME = 'a1 d5 a9 e5 i1 f5 i9';

export default {
  addBenchmarks(benchmark) {
    benchmark(
      'gomoku',
      'plays whole games of Gomoku on worn simulated machines, half of them on the moving bed',
      benchGomoku,
    )
      .option('--games <n>', 'how many', count, 20)
      .option('--z-slips <share>', 'of the moves of Z', Number, 0)
      .option('--drops <share>', 'of the stones that are picked', Number, 0)
      .option('--verbose', 'tell each entry of the journals');
    benchmark('gomoku-turn', "times the robot's moves on a simulated 9x9 board", benchGomokuTurn)
      .option('--moves <n>', 'how many on each rig', count, 15)
      .option('--rig <name>', 'only printer, piFrame or slowZPrinter');
    benchmark('gomoku-hand', 'puts a simulated hand in the way of the moving robot', benchGomokuHand)
      .option('--moves <n>', 'how many times on each rig', count, 5)
      .option('--rig <name>', 'only printer, piFrame or slowZPrinter');
    benchmark('review', 'reviews games of Gomoku in which a blunder is planted', benchReview)
      .option('--games <n>', 'how many', count, 100)
      .option('--nodes <n>', 'for each review, in place of time', count)
      .option('--defender <command>', 'a Gomocup engine, against which each claimed win is played out');
    benchmark('boards', 'reads generated 720p photos of Gomoku boards, with and without their corners', benchBoards)
      .option('--photos <n>', 'how many', count, 60)
      .option('--folder <folder>', 'read the photos that its labels.json lists instead')
      .option('--altered', 'with --folder, read turned, mirrored, shrunk, recompressed and relit copies');
  },
  smallGame(seed, isShort) {
    // Two good players would fill the board, which takes a quarter of an hour.
    const gomoku = MatchSettings.parse({ size: 9, thinkMs: 200, level: isShort ? 5 : 1 });
    return { game: 'gomoku', seed, deal: true, opponent: 'simulated', ...{ gomoku }, ...(isShort && { id: ENDGAME }) };
  },
  truthOn: (bus, rig) => bus.call(inspectWorld, { rig }, {}),
  faultOf({ job, match }: GomokuJob, { gomoku }) {
    const game = gameOf(match!);
    const agrees =
      rowsOf(game).join() === gomoku?.rows.join() &&
      gomoku.stones.filter(({ point }) => point).length === game.stones.length;
    return agrees ? undefined : `The board of ${job} differs from its journal.`;
  },
  progressOf: ({ match }: GomokuJob) => match!.moves.join(),
  violationOn({ gomoku }: BoardWorld, { job, match }: GomokuJob) {
    if (!gomoku || !match?.position) return undefined;
    const isRobots = ({ colour }: { colour: string }) => colour === match.colour;
    const played = gameOf(match).stones.filter(isRobots).length + Number(!!match.chosen);
    const lying = gomoku.stones.filter((stone) => stone.point && isRobots(stone)).length;
    return lying > played ? `${job} placed its stone number ${played} twice.` : undefined;
  },
} satisfies Bench<BoardWorld>;

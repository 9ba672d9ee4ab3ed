import type { JobEvent } from '../../../../contracts/jobs/job.ts';
import { gameOf } from '../../rules/position.ts';
import type { MatchEvent, MatchSettings } from '../../schemas/match.ts';
import { Board } from './board/board.tsx';
import { spotsOfGame } from './board/spots.ts';

export function VirtualBoard({ journal }: { journal: (MatchEvent | JobEvent)[] }) {
  const { size, rule } = journal.find((entry) => entry.type === 'queued')!.gomoku as MatchSettings;
  const moves = journal.flatMap((entry) => (entry.type === 'duel-move' ? entry.move : []));
  const game = gameOf({ size, rule, moves });
  return <Board game={game} inSquares={false} spotAt={spotsOfGame(game, moves.length)} />;
}

import { isPlaying, type Session } from '../../../../../lib/console/lab/session.ts';
import { RigButton } from '../../../../../lib/console/parts.tsx';
import { opponentOf } from '../../../rules/board.ts';
import type { Game } from '../../../rules/game.ts';
import { positionAt } from '../../../rules/position.ts';

function StartButton({ session, request, children }: { session: Session; request: object; children: string }) {
  const { rig, begin } = session;
  if (!rig?.games.includes('gomoku')) return null;
  const start = async () => (await begin('jobs', { game: 'gomoku', ...request })) && location.assign('#gomoku');
  return (
    <RigButton session={session} disabled={isPlaying(rig.job)} onClick={start}>
      {children}
    </RigButton>
  );
}

/** The person takes the side that is to move. */
export function SetUpOnRig({ session, game }: { session: Session; game: Game }) {
  const { size, rule, toMove } = game;
  const gomoku = { rule, colour: opponentOf(toMove), start: { size, ...positionAt(game) } };
  return (
    <StartButton session={session} request={{ gomoku }}>
      Play it on the rig
    </StartButton>
  );
}

export const TidyUp = ({ session, inSquares }: { session: Session; inSquares?: boolean }) => (
  <StartButton session={session} request={{ deal: false, gomoku: { tidy: true, inSquares } }}>
    Tidy the board
  </StartButton>
);

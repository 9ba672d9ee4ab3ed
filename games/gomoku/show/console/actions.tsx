import { CancelButton, RigButton } from '../../../../lib/console/parts.tsx';
import { useState } from 'preact/hooks';
import { capitalised } from '../../../../contracts/jobs/narration.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { COLOURS } from '../../rules/board.ts';
import { type GomokuJob, type Match, type MatchAction } from '../../schemas/match.ts';

const tell = ({ act }: Session, action: MatchAction) => act('gomoku/actions', action);

/** `point` is empty until one has been picked on the board. */
export function Correction({ session, point, onClose }: { session: Session; point: string; onClose: () => void }) {
  return (
    <div class="controls" role="group" aria-label="Correct a misreading">
      <span role="status">{point ? `On ${point} there is really:` : 'Pick the point that the camera misreads.'}</span>
      {point &&
        ([...COLOURS, 'empty'] as const).map((content) => (
          <RigButton
            session={session}
            onClick={() => tell(session, { type: 'correct', point, content }).then((done) => done && onClose())}
          >
            {content === 'empty' ? 'Nothing' : capitalised(content)}
          </RigButton>
        ))}
      <CancelButton onClick={onClose} />
    </div>
  );
}

interface Props {
  session: Session;
  job: GomokuJob;
  match: Match;
  onCorrect: () => void;
  onRefill?: () => void;
}

export function Actions({ session, job, match, onCorrect, onRefill }: Props) {
  const [isResigning, setResigning] = useState(false);
  const need = job.request?.need;
  const needsButton =
    match.turnEnds === 'button' || need === 'clear-view' || (need === 'place-stone' && !session.rig?.manual);
  const hasMoved = match.moves.length > (match.position?.toMove === match.colour ? 1 : 0);
  const button = (label: string, type: 'moved' | 'hint' | 'take-back' | 'resign', isOpen: boolean, kind?: string) => (
    <button class={kind} disabled={!isOpen || !session.isReady} onClick={() => void tell(session, { type })}>
      {label}
    </button>
  );

  if (isResigning) {
    return (
      <div class="controls" role="group" aria-label="Resign">
        <span>Give the game to {match.friend ? 'your friend' : 'the robot'}?</span>
        {button('Yes, resign', 'resign', true, 'stop')}
        <CancelButton onClick={() => setResigning(false)}>Play on</CancelButton>
      </div>
    );
  }
  return (
    <div class="controls">
      {need === 'refill' && onRefill && (
        <RigButton session={session} isMain onClick={onRefill}>
          Refill the tray
        </RigButton>
      )}
      {(needsButton || !session.rig?.simulated) &&
        button('I have moved', 'moved', !!need, needsButton ? 'primary' : '')}
      {!match.friend && button('Hint', 'hint', need === 'move')}
      {!match.friend && button('Take back', 'take-back', !!need && hasMoved)}
      <button
        disabled={!need}
        title="Tell the robot what really lies on a point that its camera misreads"
        onClick={onCorrect}
      >
        Correct
      </button>
      <button onClick={() => setResigning(true)}>Resign</button>
    </div>
  );
}

import { useState } from 'preact/hooks';
import { capitalised } from '../../../../contracts/jobs/narration.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { CancelButton, RigButton } from '../../../../lib/console/parts.tsx';
import { COLOURS } from '../../rules/board.ts';
import { type Choice, choicesOpen, isInOpening, openingOf } from '../../rules/openings/at-table.ts';
import type { Match, MatchAction } from '../../schemas/match.ts';
import { ChoiceButtons } from './choices.tsx';
import type { MatchProps } from './turn.tsx';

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

export const Resigning = ({ to, onYes, onNo }: { to: string; onYes?: () => void; onNo: () => void }) => (
  <div class="controls" role="group" aria-label="Resign">
    <span>Give the game to {to}?</span>
    <button class="stop" disabled={!onYes} onClick={onYes}>
      Yes, resign
    </button>
    <CancelButton onClick={onNo}>Play on</CancelButton>
  </div>
);

function movesBeforeOwn(match: Match): number {
  const opened = openingOf(match)?.game;
  return (opened?.stones.length ?? 0) + ((opened ?? match.position)?.toMove === match.colour ? 1 : 0);
}

type Props = MatchProps & { onCorrect: () => void; onRefill?: () => void };

export function Actions({ session, job, match, onCorrect, onRefill }: Props) {
  const [isResigning, setResigning] = useState(false);
  const need = job.request?.need;
  const needsButton =
    match.turnEnds === 'button' || need === 'clear-view' || (need === 'place-stone' && !session.rig?.manual);
  const hasMoved = match.moves.length > movesBeforeOwn(match);
  const button = (label: string, type: 'moved' | 'hint' | 'take-back', isOpen: boolean, isMain?: boolean) => (
    <RigButton session={session} isMain={isMain} disabled={!isOpen} onClick={() => tell(session, { type })}>
      {label}
    </RigButton>
  );

  const choose = (choice: Choice) => void tell(session, { type: 'choose', choice });
  const offersHelp = !match.friend && !job.duel && !isInOpening(match);

  if (isResigning) {
    const resign = session.isReady ? () => void tell(session, { type: 'resign' }) : undefined;
    return (
      <Resigning to={match.friend ? 'your friend' : 'the robot'} onYes={resign} onNo={() => setResigning(false)} />
    );
  }
  return (
    <div class="controls">
      {need === 'choose' && (
        <ChoiceButtons choices={choicesOpen(match)} onChoose={session.isReady ? choose : undefined} />
      )}
      {need === 'refill' && onRefill && (
        <RigButton session={session} isMain onClick={onRefill}>
          Refill the tray
        </RigButton>
      )}
      {(needsButton || !session.rig?.simulated) && button('I have moved', 'moved', !!need, needsButton)}
      {offersHelp && button('Hint', 'hint', need === 'move')}
      {offersHelp && button('Take back', 'take-back', !!need && hasMoved)}
      <button
        disabled={!need}
        title="Tell the robot what really lies on a point that its camera misreads"
        onClick={onCorrect}
      >
        Correct
      </button>
      {!job.duel && <button onClick={() => setResigning(true)}>Resign</button>}
    </div>
  );
}

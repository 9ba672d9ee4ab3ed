import type { Game } from '../../rules/game.ts';
import type { Match } from '../../schemas/match.ts';
import { narrateAssessment, narrateSettings, winningChance } from '../commentary.ts';
import { MoveList } from './board/move-list.tsx';
import type { MatchProps } from './turn.tsx';

function Assessment({ match: { assessment, colour } }: { match: Match }) {
  if (!assessment) return null;
  const robot = winningChance(assessment);
  return (
    <div class="assessment">
      <p id="assessment">{narrateAssessment(assessment)}</p>
      <span>You</span>
      <div
        class={`balance robot-${colour}`}
        role="img"
        aria-label={`The robot gives you ${Math.round(100 * (1 - robot))} %`}
      >
        <div style={{ width: `${100 * robot}%` }} />
      </div>
      <span>Robot</span>
    </div>
  );
}

interface Props extends MatchProps {
  game: Game;
  /** How many of the moves the board shows. */
  shown: number;
  onShow: (moves: number) => void;
}

export function MatchRecord({ job, match, game, shown, onShow }: Props) {
  return (
    <>
      <div class="heading">
        <h2 id="record-title">Moves</h2>
        <a href={`/api/jobs/${job.job}/game.sgf`} download>
          Download SGF
        </a>
      </div>
      <p class="quiet">{narrateSettings(match, job)}</p>
      <MoveList moves={match.moves} game={game} shown={shown} onShow={onShow} />
      {!job.outcome && <Assessment match={match} />}
    </>
  );
}

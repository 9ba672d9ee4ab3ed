import { useState } from 'preact/hooks';
import type { GamePageProps } from '../../../../lib/console/facet.ts';
import { useStateWithin } from '../../../../lib/console/hooks.ts';
import { JobButtons, jobOf, Story } from '../../../../lib/console/job.tsx';
import { isPlaying, isUsable } from '../../../../lib/console/lab/session.ts';
import { Empty } from '../../../../lib/console/parts.tsx';
import { Camera } from '../../../../lib/console/pictures/camera.tsx';
import { LiveTable } from '../../../../lib/console/pictures/live-table.tsx';
import { type Point, printPoint } from '../../rules/board.ts';
import { gameOf } from '../../rules/position.ts';
import type { GomokuJob } from '../../schemas/match.ts';
import { Actions, Correction } from './actions.tsx';
import { Board } from './board/board.tsx';
import { Legend } from './board/legend.tsx';
import { spotsOfGame, spotsOfMatch } from './board/spots.ts';
import { CameraMarks } from './camera-marks.tsx';
import { reviewAddress } from './coach/addresses.ts';
import { TidyUp } from './coach/on-rig.tsx';
import { COACH_PAGES, CoachLinks } from './coach/pages.tsx';
import { Guests } from './friend/invitation.tsx';
import { useHand } from './hand.ts';
import { NewGame } from './new-game.tsx';
import { BoardPhoto } from './photo.tsx';
import { MatchRecord } from './record.tsx';
import { type MatchProps, Turn } from './turn.tsx';
import './style.css';
import './panel.css';

function Playing(props: MatchProps) {
  const { session, job, match } = props;
  const rig = session.rig!;
  const { moves } = match;
  const { need, fixes = [] } = job.request ?? {};
  const hand = useHand(session);
  const [shown = moves.length, show] = useStateWithin<number>(moves.join());
  const [misread, setMisread] = useStateWithin<string>(moves.join());
  const game = gameOf({ ...match, size: match.size ?? match.board?.size });
  const [linkTrouble, setLinkTrouble] = useState<string>();
  const spotAt = job.outcome ? spotsOfGame(game, moves.length) : spotsOfMatch(game, match, fixes, hand.handled);
  const past = shown < moves.length ? gameOf({ ...match, moves: moves.slice(0, shown) }) : undefined;

  function moveByHand(point: Point): void {
    if (need === 'refill') return hand.refill();
    const { wanted, loose, stone, isTaken = false } = spotAt(point);
    const content = wanted ?? (loose ? 'empty' : !stone && need === 'move' && game.toMove);
    if (content) hand.put(printPoint(point), content, isTaken);
  }
  const hasHand = rig.simulated && session.connection === 'live' && isUsable(rig) && !!need && need !== 'clear-view';
  const pick =
    misread !== undefined ? (point: Point) => setMisread(printPoint(point)) : hasHand ? moveByHand : undefined;

  return (
    <>
      <section class="table" aria-label="Game">
        <Turn {...props} linkTrouble={linkTrouble} hasPlaced={Object.values(hand.handled).includes(game.toMove)} />
        <Board
          key={game.size}
          game={past ?? game}
          inSquares={match.inSquares ?? match.board?.inSquares ?? false}
          spotAt={past ? spotsOfGame(past, shown) : spotAt}
          onPick={past ? undefined : pick}
          ghost={pick === moveByHand && need === 'move' ? game.toMove : undefined}
          selected={misread}
        />
        {past ? (
          <div class="controls">
            <span role="status">After move {past.stones.length}.</span>
            <button onClick={() => show(undefined)}>Back to the game</button>
          </div>
        ) : !isPlaying(job) ? (
          <div class="controls">
            <JobButtons session={session} />
            <button class={job.outcome && 'primary'} onClick={() => location.assign('#gomoku/new')}>
              New game
            </button>
            {job.outcome && moves.length > 0 && (
              <button onClick={() => location.assign(reviewAddress(job.job))}>Review</button>
            )}
            {job.outcome && !match.tidy && <TidyUp session={session} inSquares={match.inSquares} />}
          </div>
        ) : misread !== undefined ? (
          <Correction session={session} point={misread} onClose={() => setMisread(undefined)} />
        ) : (
          <Actions {...props} onCorrect={() => setMisread('')} onRefill={rig.simulated ? hand.refill : undefined} />
        )}
        {!past && <Legend size={game.size} spotAt={spotAt} />}
      </section>
      <LiveTable session={session}>
        {match.board && need && <CameraMarks board={match.board} fixes={fixes} hint={match.hint?.move} onPick={pick} />}
      </LiveTable>
      {match.friend && !job.outcome && <Guests job={job.job} isAgainstFriend onTrouble={setLinkTrouble} />}
      <section class="record" aria-labelledby="record-title">
        <MatchRecord {...props} game={game} shown={shown} onShow={show} />
        {!match.friend && !job.outcome && <Guests job={job.job} isAgainstFriend={false} />}
        <details>
          <summary>What the robot did</summary>
          <Story steps={session.story} />
        </details>
      </section>
    </>
  );
}

function PlayPage({ session, path, kind }: GamePageProps) {
  const job: GomokuJob | undefined = jobOf(session, kind);
  return (
    <>
      {job?.match && path[0] !== 'new' ? (
        <Playing key={job.job} session={session} job={job} match={job.match} />
      ) : (
        <>
          {session.rig ? (
            <NewGame session={session} kind={kind} last={job?.match} onClose={() => location.replace('#gomoku')} />
          ) : (
            <section class="table">
              <Empty icon="clock">Waiting for a rig…</Empty>
            </section>
          )}
          <Camera rig={session.rigName} />
        </>
      )}
      <BoardPhoto />
    </>
  );
}

export function GomokuPage(props: GamePageProps) {
  const [name] = props.path;
  const CoachPage = COACH_PAGES.get(name);
  return (
    <>
      <CoachLinks current={CoachPage && name} />
      {CoachPage ? <CoachPage {...props} /> : <PlayPage {...props} />}
    </>
  );
}

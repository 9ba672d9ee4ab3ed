// The page that a link opens. It is served on the guests' port, where the console's routes do not exist.
import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../../../contracts/messages/failure.ts';
import { useStateWithin } from '../../../../../lib/console/hooks.ts';
import { pause } from '../../../../../lib/console/lab/api.ts';
import { Card, Empty, Notice } from '../../../../../lib/console/parts.tsx';
import { type Point, printPoint } from '../../../rules/board.ts';
import { isLegal } from '../../../rules/game.ts';
import { gameOf } from '../../../rules/position.ts';
import { choicesOpen, isInOpening } from '../../../rules/openings/at-table.ts';
import type { GuestAction, GuestView } from '../../../schemas/guest.ts';
import { Resigning } from '../actions.tsx';
import { Board } from '../board/board.tsx';
import { MoveList } from '../board/move-list.tsx';
import { spotsOfGame } from '../board/spots.ts';
import { ChoiceButtons } from '../choices.tsx';
import { TurnBanner } from '../turn-banner.tsx';
import { askWithTicket, send, useSeat } from './seat.ts';
import { standingOf } from './standing.ts';
import '../../../../../lib/console/pictures/picture.css';
import '../style.css';
import './style.css';

const FRAME_MS = 200;

function SharedCamera() {
  const [source, setSource] = useState<string>();
  useEffect(() => () => URL.revokeObjectURL(source ?? ''), [source]);
  useEffect(() => {
    let isShown = true;
    void (async () => {
      for (; isShown; await pause(FRAME_MS)) {
        if (document.hidden) continue;
        await askWithTicket('api/camera.jpg')
          .then(async (response) => setSource(URL.createObjectURL(await response.blob())))
          .catch(() => pause(5 * FRAME_MS));
      }
    })();
    return () => void (isShown = false);
  }, []);
  return (
    <section class="camera" aria-label="Live camera">
      <img id="camera" src={source} alt="The real board, as the robot's camera sees it" />
    </section>
  );
}

function Game({ view, isLost }: { view: GuestView; isLost?: boolean }) {
  const { game: shared, role, tag } = view;
  const { moves } = shared;
  const [shown = moves.length, show] = useStateWithin<number>(moves.join());
  const [sent, setSent] = useStateWithin<string>(tag);
  const [refusal, setRefusal] = useStateWithin<string>(tag);
  const [isResigning, setResigning] = useState(false);
  const [latest, game] = [gameOf(shared), gameOf({ ...shared, moves: moves.slice(0, shown) })];
  const standing = standingOf(view, isLost);
  const { title, tone } = standing;
  const choices = tone === 'move' ? choicesOpen(shared) : [];
  const mayMove = tone === 'move' && choices.length === 0 && shown === moves.length && !sent;
  const mayResign = role === 'player' && shared.state !== 'ended' && !latest.outcome;
  useEffect(() => void (document.title = `${title} · Tablehand`), [title]);

  function act(action: GuestAction): void {
    setRefusal(undefined);
    setSent(action.type === 'move' ? action.point : undefined);
    send(action).catch((error: unknown) => {
      setSent(undefined);
      setRefusal(messageOf(error));
    });
  }
  const pick = (point: Point) =>
    isLegal(game, point) && act({ type: 'move', point: printPoint(point), after: game.stones.length });
  const spotAt = spotsOfGame(game, shown);

  return (
    <>
      <section class="table" aria-label="Game">
        <TurnBanner {...standing} />
        {refusal && <Notice tone="bad">{refusal}</Notice>}
        <Board
          key={game.size}
          game={game}
          inSquares={shared.inSquares}
          spotAt={(point) => (printPoint(point) === sent ? { loose: latest.toMove } : spotAt(point))}
          onPick={mayMove ? pick : undefined}
          ghost={mayMove ? latest.toMove : undefined}
        />
        {shown < moves.length ? (
          <div class="controls">
            <button onClick={() => show(undefined)}>Back to the game</button>
          </div>
        ) : !mayResign ? null : isResigning ? (
          <Resigning to="your friend" onYes={() => act({ type: 'resign' })} onNo={() => setResigning(false)} />
        ) : (
          <div class="controls">
            <ChoiceButtons
              choices={choices}
              onChoose={isLost ? undefined : (choice) => act({ type: 'choose', choice, after: moves.length })}
            />
            <button onClick={() => setResigning(true)}>Resign</button>
          </div>
        )}
      </section>
      {view.showsCamera && <SharedCamera />}
      <Card title="Moves" class="record">
        <p class="quiet">
          {role === 'player'
            ? `You play ${isInOpening(shared) ? shared.opening : shared.colour}`
            : 'You are watching a game'}
          , by the {shared.rule} rule.
        </p>
        <MoveList moves={moves} game={latest} shown={shown} onShow={show} />
      </Card>
    </>
  );
}

function GuestPage() {
  const { view, isLost, refusal } = useSeat();
  return (
    <>
      <header class="guest-header">
        <h1>
          <img src={new URL('../../../../../lib/console/icon.svg', import.meta.url).href} alt="" />
          Gomoku on a real board
        </h1>
        {isLost && (
          <Notice id="connection" tone="bad" icon="offline">
            The connection is lost. Trying again…
          </Notice>
        )}
      </header>
      <main class={view && 'gomoku-page'}>
        {view ? (
          <Game view={view} isLost={isLost} />
        ) : (
          <Empty icon={refusal ? 'warning' : 'clock'}>{refusal ?? 'Connecting…'}</Empty>
        )}
      </main>
    </>
  );
}

render(<GuestPage />, document.body);

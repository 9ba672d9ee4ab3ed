import { useMemo, useState } from 'preact/hooks';
import type { Problem } from '../../../../../contracts/messages/failure.ts';
import { capitalised } from '../../../../../contracts/jobs/narration.ts';
import { Choice, PhotoPicker, Select, worded } from '../../../../../lib/console/fields.tsx';
import { useAsked, useStateWithin } from '../../../../../lib/console/hooks.ts';
import { post, problemIn, queryOf } from '../../../../../lib/console/lab/api.ts';
import type { PageProps } from '../../../../../lib/console/lab/session.ts';
import { Card, Trouble } from '../../../../../lib/console/parts.tsx';
import { PhotoNote } from '../../../../../lib/console/pictures/photo.tsx';
import { movesIn, percent } from '../../../coach/sentences.ts';
import { COLOURS, MAX_SIZE, MIN_SIZE, type Point, printPoint, RULES, samePoint } from '../../../rules/board.ts';
import { parseRecord } from '../../../rules/formats/formats.ts';
import { parsePoint } from '../../../rules/formats/move-list.ts';
import { pointsOf, positionOf } from '../../../rules/formats/reading.ts';
import { type Game, type GameRecord, newGame, play, setUp } from '../../../rules/game.ts';
import { gameOf } from '../../../rules/position.ts';
import type { BoardAnswer } from '../../../schemas/answers.ts';
import type { Candidate } from '../../../schemas/coach.ts';
import { winningChance } from '../../commentary.ts';
import { Board } from '../board/board.tsx';
import { spotsOfGame } from '../board/spots.ts';
import { TurnBanner } from '../turn-banner.tsx';
import { analysisAddress } from './addresses.ts';
import { useDeepening } from './engine.ts';
import { SetUpOnRig } from './on-rig.tsx';

const SHOWN_MOVES = 4;
const SHOWN_PLIES = 9;
const SIZES = Array.from({ length: MAX_SIZE - MIN_SIZE + 1 }, (_, index) => String(MIN_SIZE + index));
const TOOLS = { play: 'Plays', black: 'Adds black', white: 'Adds white', empty: 'Removes' };

const asSetUp = (game: Game): GameRecord => ({ game, played: 0 });

function recordIn(text: string): GameRecord & { problem?: Problem } {
  try {
    return parseRecord(text);
  } catch (error) {
    return { ...asSetUp(newGame()), problem: problemIn(error) };
  }
}

const worthOf = (candidate: Candidate) =>
  candidate.winIn
    ? `Wins within ${movesIn(candidate.winIn)}`
    : candidate.lossIn
      ? `Loses within ${movesIn(candidate.lossIn)}`
      : percent(winningChance(candidate));

function CandidateTable({ candidates, onPlay }: { candidates: Candidate[]; onPlay: (move: string) => void }) {
  return (
    <table class="candidates">
      <thead>
        <tr>
          {['Move', 'Chance', 'Depth', 'Then'].map((name) => (
            <th>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {candidates.map((candidate, index) => (
          <tr>
            <td>
              <button class="small" onClick={() => onPlay(candidate.move)}>
                {index + 1}. {candidate.move}
              </button>
            </td>
            <td>{worthOf(candidate)}</td>
            <td>{candidate.depth}</td>
            <td class="quiet">{candidate.line.slice(1, SHOWN_PLIES).join(' ')}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function FromPhoto({ game: { rule } }: { game: Game }) {
  const [photo, setPhoto] = useState<File>();
  const [answer, ask] = useAsked<BoardAnswer>();
  async function open(file: File): Promise<BoardAnswer> {
    // Any side will do for the reading, and counts that tell none must not stop it.
    const read = await post<BoardAnswer>(`/api/solve?${queryOf({ game: 'gomoku', rule, toMove: 'black' })}`, file);
    const position = positionOf(pointsOf(read.scene));
    location.assign(analysisAddress(asSetUp(gameOf({ size: read.scene.size, rule, position, moves: [] }))));
    return read;
  }
  const describe = () => 'The photo is on the board. Check its stones, and who is to move.';
  return (
    <>
      <PhotoPicker label="Upload a photo of a board" onPick={(file) => (setPhoto(file), ask(open(file)))} />
      {photo && <PhotoNote answer={answer} describe={describe} photo={photo} game="gomoku" />}
    </>
  );
}

export function AnalysisPage({ session, path: [, text = ''] }: PageProps) {
  const { game, played, problem: unreadable } = useMemo(() => recordIn(text), [text]);
  const { stones, toMove, size, rule, outcome } = game;
  const [tool, setTool] = useState<keyof typeof TOOLS>('play');
  const [refusal = unreadable, refuse] = useStateWithin<Problem>(text);
  const { candidates = [], problem, isDone, thinkLonger } = useDeepening(game, SHOWN_MOVES);

  function change(record: () => GameRecord): void {
    try {
      location.replace(analysisAddress(record()));
    } catch (error) {
      refuse(problemIn(error));
    }
  }
  const move = (point: Point) => change(() => ({ game: play(game, point), played: played + 1 }));
  function pick(point: Point): void {
    if (tool === 'play') return move(point);
    const others = stones.filter((stone) => !samePoint(stone, point));
    change(() => asSetUp(setUp(tool === 'empty' ? others : [...others, { ...point, colour: tool }], toMove, game)));
  }
  const takeBack = () =>
    change(() => ({ game: setUp(stones.slice(0, -1), stones.at(-1)!.colour, game), played: played - 1 }));

  const spotAt = spotsOfGame(game, played);
  function spotWithRank(point: Point) {
    const rank = 1 + candidates.findIndex((candidate) => candidate.move === printPoint(point));
    return { ...spotAt(point), rank: rank || undefined };
  }
  const [best] = candidates;
  const ending = outcome === 'draw' ? 'It is a draw' : outcome && `${capitalised(outcome)} has won`;

  return (
    <>
      <section class="table" aria-label="Analysis board">
        <TurnBanner
          title={ending ?? `${capitalised(toMove)} to move`}
          detail={refusal?.message ?? (best && `Best is ${best.move}. ${worthOf(best)}.`)}
          colour={outcome ? undefined : toMove}
          tone={refusal && 'attention'}
        />
        <Board
          key={size}
          game={game}
          inSquares={false}
          spotAt={spotWithRank}
          onPick={pick}
          ghost={tool === 'play' ? toMove : tool === 'empty' ? undefined : tool}
        />
        <div class="controls">
          <button disabled={played === 0} onClick={takeBack}>
            Take back
          </button>
          <button onClick={() => location.assign(analysisAddress(asSetUp(newGame(game))))}>Clear</button>
          {!outcome && <SetUpOnRig session={session} game={game} />}
        </div>
      </section>
      <Card
        title="Best moves"
        actions={
          !outcome && (
            <button class="small" disabled={!isDone} onClick={thinkLonger}>
              {isDone ? 'Think longer' : 'Thinking…'}
            </button>
          )
        }
      >
        <Trouble problem={problem} />
        <CandidateTable candidates={candidates} onPlay={(name) => move(parsePoint(name))} />
      </Card>
      <Card title="Position">
        <Choice label="A click on the board" {...worded(TOOLS)} value={tool} onChange={setTool} />
        <Choice
          label="To move"
          options={COLOURS}
          value={toMove}
          onChange={(colour) => change(() => asSetUp(setUp(stones, colour, game)))}
        />
        <Choice
          label="Rule"
          options={RULES}
          value={rule}
          onChange={(other) => change(() => asSetUp(setUp(stones, toMove, { size, rule: other })))}
        />
        <Select
          label="Board"
          options={SIZES}
          wordsFor={(side) => `${side} × ${side}`}
          value={String(size)}
          onChange={(side) => change(() => asSetUp(setUp(stones, toMove, { size: Number(side), rule })))}
        />
        <FromPhoto game={game} />
      </Card>
    </>
  );
}

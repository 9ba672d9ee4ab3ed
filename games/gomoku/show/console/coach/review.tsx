import { useMemo, useState } from 'preact/hooks';
import { capitalised, count } from '../../../../../contracts/jobs/narration.ts';
import { useObjectUrl } from '../../../../../lib/console/hooks.ts';
import { Card } from '../../../../../lib/console/parts.tsx';
import { annotatedSgf } from '../../../coach/annotated-sgf.ts';
import { exercisesIn } from '../../../coach/exercises.ts';
import { afterLine, positionsOf } from '../../../coach/positions.ts';
import { deedOf } from '../../../coach/sentences.ts';
import { isBlunder, isFault, VERDICT_WORDS } from '../../../coach/verdicts.ts';
import { COLOURS, opponentOf, printPoint } from '../../../rules/board.ts';
import type { Game } from '../../../rules/game.ts';
import type { Review, ReviewedMove } from '../../../schemas/coach.ts';
import { Board } from '../board/board.tsx';
import { spotsOfLine } from '../board/spots.ts';
import { TurnBanner } from '../turn-banner.tsx';
import { analysisAddress } from './addresses.ts';
import { ChanceGraph } from './graph.tsx';
import { useNotebook } from './notebook.ts';
import { Stepper } from './stepper.tsx';

/** Play that the game did not see. */
interface Variation {
  label: string;
  /** How many of the game's moves come before it. */
  after: number;
  line: string[];
}

function variationsOf({ ply, colour, verdict, move, best, line, missed, allows }: ReviewedMove): Variation[] {
  if (!isFault(verdict)) return [];
  const instead = missed
    ? { label: 'Show the missed win', line: missed.line }
    : { label: `Show ${best} instead`, line };
  return [
    ...(allows ? [{ label: `Show how ${opponentOf(colour)} wins`, after: ply, line: allows.line }] : []),
    ...(best === move ? [] : [{ ...instead, after: ply - 1 }]),
  ];
}

function VariationBoard({ start, line, onClose }: { start: Game; line: string[]; onClose: () => void }) {
  const [shown, show] = useState(1);
  const [before, move] = [afterLine(start, line.slice(0, shown - 1)), line[shown - 1]!];
  const game = afterLine(before, [move]);
  const deed = deedOf(before, move);
  return (
    <section class="table" aria-label="Variation">
      <TurnBanner
        title={`Step ${shown} of ${line.length}: ${move}`}
        detail={`${capitalised(before.toMove)} ${deed || `plays ${move}`}.`}
        colour={before.toMove}
        tone="busy"
      />
      <Board game={game} inSquares={false} spotAt={spotsOfLine(game, shown)} />
      <div class="controls">
        <Stepper at={shown - 1} last={line.length - 1} onStep={(to) => show(to + 1)} />
        <button onClick={onClose}>Back to the game</button>
        <a href={analysisAddress({ game, played: shown })} target="_blank">
          Try other moves
        </a>
      </div>
    </section>
  );
}

function Practice({ review }: { review: Review }) {
  const { add } = useNotebook();
  return (
    <div class="controls">
      {COLOURS.map((colour) => {
        const exercises = exercisesIn(review, colour);
        function practise(): void {
          add(exercises);
          location.assign('#gomoku/exercises');
        }
        return (
          exercises.length > 0 && (
            <button onClick={practise}>
              Practise {colour}'s {count(exercises.length, 'blunder')}
            </button>
          )
        );
      })}
    </div>
  );
}

export function ReviewView({ review }: { review: Review }) {
  const { moves, summary } = review;
  const positions = useMemo(() => positionsOf(review), [review]);
  const sgf = useObjectUrl(useMemo(() => new Blob([annotatedSgf(review)], { type: 'application/x-go-sgf' }), [review]));
  const blunders = moves.filter(({ verdict }) => isBlunder(verdict));
  const [{ shown, variation }, view] = useState<{ shown: number; variation?: Variation }>({
    shown: (moves.findLast(({ verdict }) => verdict === 'losing') ?? blunders[0] ?? moves.at(-1)!).ply,
  });
  const show = (ply: number) => view({ shown: ply });
  const [game, move] = [positions[shown]!, moves[shown - 1]];
  const spotAt = spotsOfLine(game, shown);
  const better = move && isFault(move.verdict) && move.best !== move.move ? move : undefined;
  const nextBlunder = blunders.find(({ ply }) => ply > shown) ?? blunders[0];

  return (
    <>
      {variation ? (
        <VariationBoard
          key={variation.label}
          start={positions[variation.after]!}
          line={variation.line}
          onClose={() => show(shown)}
        />
      ) : (
        <section class="table" aria-label="Game">
          <TurnBanner
            title={move ? `${move.ply}. ${move.move}: ${VERDICT_WORDS[move.verdict].name}` : 'Before the first move'}
            detail={move?.comment}
            colour={move?.colour}
            tone={better && 'attention'}
          />
          <Board
            game={game}
            inSquares={false}
            spotAt={(point) => ({
              ...spotAt(point),
              ...(better?.best === printPoint(point) && { hint: better.colour }),
            })}
          />
          <div class="controls">
            <Stepper at={shown} last={moves.length} onStep={show} />
            <button disabled={!nextBlunder} onClick={() => show(nextBlunder!.ply)}>
              Next blunder
            </button>
          </div>
        </section>
      )}
      <Card
        title="Review"
        actions={
          <>
            <a href={analysisAddress({ game, played: shown })} target="_blank">
              Analyse this position
            </a>
            <a href={sgf} download="gomoku-review.sgf">
              Download SGF
            </a>
          </>
        }
      >
        <p id="summary">{summary}</p>
        <ChanceGraph moves={moves} shown={shown} onShow={show} />
        <div class="controls">
          {(move ? variationsOf(move) : []).map((each) => (
            <button class="primary" onClick={() => view({ shown, variation: each })}>
              {each.label}
            </button>
          ))}
        </div>
        <ol class="moves verdicts" aria-label="Moves">
          {moves.map(({ ply, colour, move: point, verdict }) => (
            <li>
              <button aria-current={ply === shown} data-verdict={verdict} onClick={() => show(ply)}>
                <small>{ply}</small>
                <i class={`disc ${colour}`} role="img" aria-label={colour} />
                {point}
                <b role="img" aria-label={VERDICT_WORDS[verdict].name}>
                  {VERDICT_WORDS[verdict].sign}
                </b>
              </button>
            </li>
          ))}
        </ol>
        <Practice review={review} />
      </Card>
    </>
  );
}

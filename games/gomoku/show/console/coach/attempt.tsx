import { useMemo, useState } from 'preact/hooks';
import { capitalised } from '../../../../../contracts/jobs/narration.ts';
import { messageOf } from '../../../../../contracts/messages/failure.ts';
import type { Session } from '../../../../../lib/console/lab/session.ts';
import { taskOf, willDo } from '../../../coach/exercises.ts';
import { afterLine } from '../../../coach/positions.ts';
import { type Point, printPoint } from '../../../rules/board.ts';
import { gameOf } from '../../../rules/position.ts';
import type { Exercise } from '../../../schemas/coach.ts';
import { Board } from '../board/board.tsx';
import { spotsOfLine } from '../board/spots.ts';
import { TurnBanner } from '../turn-banner.tsx';
import { bestMovesIn } from './engine.ts';
import { SetUpOnRig } from './on-rig.tsx';

const JUDGING_MS = 1000;

interface Progress {
  line: string[];
  note?: string;
  state?: 'judging' | 'wrong' | 'solved' | 'shown';
}

interface Props {
  session: Session;
  exercise: Exercise;
  /** `wasSolved`: at the first try. */
  onNext: (wasSolved: boolean) => void;
}

export function Attempt({ session, exercise, onNext }: Props) {
  const { goal, solution } = exercise;
  const start = useMemo(() => gameOf({ ...exercise, moves: [] }), [exercise]);
  const [{ line, note, state }, setProgress] = useState<Progress>({ line: [] });
  const [hasErred, setErred] = useState(false);
  const game = afterLine(start, line);
  const answerTo = async (moves: string[]) => (await bestMovesIn(afterLine(start, moves), 1, JUDGING_MS))[0]!;

  /** The engine is asked only about a move that leaves the solution. */
  async function judge(tried: string[]): Promise<Progress> {
    const [move, opponent] = [tried.at(-1)!, capitalised(afterLine(start, tried).toMove)];
    const goOn = (reply: string): Progress =>
      goal === 'win'
        ? { line: [...tried, reply], note: `Good. ${opponent} answers at ${reply}.` }
        : { line: tried, state: 'solved', note: move === solution[0] ? `${move} is best.` : `${move} will do too.` };
    const { outcome } = afterLine(start, tried);
    if (outcome === start.toMove) return { line: tried, state: 'solved', note: 'That is five in a row.' };
    if (tried.every((each, ply) => each === solution[ply])) return goOn(solution[tried.length]!);
    if (outcome) return { line, state: 'wrong', note: `${move} only draws.` };

    setProgress({ line: tried, state: 'judging', note: 'Let me see…' });
    const answer = await answerTo(tried);
    const standard = goal === 'win' ? undefined : await answerTo(solution.slice(0, 1));
    if (move !== exercise.played && willDo(exercise, answer, standard)) return goOn(answer.move);
    setErred(true);
    const result = answer.winIn ? 'wins by force' : goal === 'win' ? 'holds' : 'stands better';
    return {
      line,
      state: 'wrong',
      note: `After ${move}, ${opponent.toLowerCase()} ${result} with ${answer.move}. Try again.`,
    };
  }

  const pick = (point: Point) =>
    void judge([...line, printPoint(point)]).then(setProgress, (error: unknown) =>
      setProgress({ line, state: 'wrong', note: messageOf(error) }),
    );
  function reveal(): void {
    const shown = goal === 'win' ? solution : solution.slice(0, 1);
    setProgress({ line: shown, state: 'shown', note: `The solution is ${shown.join(' ')}.` });
  }

  const isOpen = !state || state === 'wrong';
  return (
    <section class="table" aria-label="Exercise">
      <TurnBanner
        title={state === 'solved' ? 'Solved' : taskOf(exercise)}
        detail={note ?? `By the ${start.rule} rule.`}
        colour={start.toMove}
        tone={state === 'solved' ? 'move' : state === 'wrong' ? 'attention' : undefined}
      />
      <Board
        game={game}
        inSquares={false}
        spotAt={spotsOfLine(game, line.length)}
        onPick={isOpen ? pick : undefined}
        ghost={isOpen ? start.toMove : undefined}
      />
      <div class="controls">
        <button disabled={!isOpen} onClick={reveal}>
          Show the solution
        </button>
        <SetUpOnRig session={session} game={start} />
        <button class={isOpen ? undefined : 'primary'} onClick={() => onNext(state === 'solved' && !hasErred)}>
          Next
        </button>
      </div>
    </section>
  );
}

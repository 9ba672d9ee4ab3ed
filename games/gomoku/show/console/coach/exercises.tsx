import { useEffect, useMemo, useState } from 'preact/hooks';
import { count } from '../../../../../contracts/jobs/narration.ts';
import { Choice } from '../../../../../lib/console/fields.tsx';
import { useAsked } from '../../../../../lib/console/hooks.ts';
import { post } from '../../../../../lib/console/lab/api.ts';
import type { PageProps } from '../../../../../lib/console/lab/session.ts';
import { Card, Empty, Loading, Trouble } from '../../../../../lib/console/parts.tsx';
import { type Rule, RULES } from '../../../rules/board.ts';
import type { Exercise } from '../../../schemas/coach.ts';
import { Attempt } from './attempt.tsx';
import { useNotebook } from './notebook.ts';

const LENGTHS = [2, 3, 4, 5, 6, 7, 8, 9, 10];
const SIZES = [9, 13, 15, 19];

export function ExercisesPage({ session }: PageProps) {
  const notebook = useNotebook();
  const [isOwn, setOwn] = useState(notebook.exercises.length > 0);
  const [wanted, want] = useState({ moves: 3, rule: 'freestyle' as Rule, size: 15 });
  const [round, setRound] = useState(0);
  const [{ value, problem, isBusy }, ask] = useAsked<Exercise>();
  useEffect(() => {
    if (!isOwn) ask(post('/api/gomoku/exercise', { ...wanted, seed: Math.floor(Math.random() * 2 ** 31) }));
  }, [isOwn, wanted, round]);
  const own = useMemo(() => notebook.exercises[0], [round]);
  const exercise = isOwn ? own : isBusy ? undefined : value;

  function next(wasSolved: boolean): void {
    if (isOwn) notebook.pass(own!, wasSolved);
    setRound(round + 1);
  }
  return (
    <>
      {exercise ? (
        <Attempt key={`${round} ${JSON.stringify(exercise)}`} session={session} exercise={exercise} onNext={next} />
      ) : (
        <section class="table">
          {isOwn ? (
            <Empty>
              No blunder is left to practise. <a href="#gomoku/review">Review a game</a> to find more.
            </Empty>
          ) : problem && !isBusy ? (
            <Trouble problem={problem} />
          ) : (
            <Loading what="exercise" />
          )}
        </section>
      )}
      <Card title="Exercises">
        <Choice
          label="Practise"
          options={[true, false]}
          wordsFor={(option) => (option ? `Your ${count(notebook.exercises.length, 'blunder')}` : 'Forced wins')}
          note={isOwn ? 'This browser keeps each one until you solve it at the first try.' : undefined}
          value={isOwn}
          onChange={setOwn}
        />
        {!isOwn && (
          <>
            <Choice
              label="Moves to the five"
              options={LENGTHS}
              value={wanted.moves}
              onChange={(moves) => want({ ...wanted, moves })}
            />
            <Choice label="Rule" options={RULES} value={wanted.rule} onChange={(rule) => want({ ...wanted, rule })} />
            <Choice
              label="Board"
              options={SIZES}
              wordsFor={(size) => `${size} × ${size}`}
              value={wanted.size}
              onChange={(size) => want({ ...wanted, size })}
            />
          </>
        )}
      </Card>
    </>
  );
}

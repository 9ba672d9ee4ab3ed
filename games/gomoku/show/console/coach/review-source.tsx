// Which game to review: one of the lab's, or a record.
import { useState } from 'preact/hooks';
import type { JobList } from '../../../../../contracts/jobs/history.ts';
import { capitalised } from '../../../../../contracts/jobs/narration.ts';
import { Form, Input, Select } from '../../../../../lib/console/fields.tsx';
import { useAsked, useLoaded } from '../../../../../lib/console/hooks.ts';
import { post } from '../../../../../lib/console/lab/api.ts';
import type { PageProps } from '../../../../../lib/console/lab/session.ts';
import { Card, Empty, Loading, Notice, Trouble } from '../../../../../lib/console/parts.tsx';
import { RULES } from '../../../rules/board.ts';
import { inSgfCharset } from '../../../rules/formats/sgf-charset.ts';
import type { Review } from '../../../schemas/coach.ts';
import { narrateResult } from '../../commentary.ts';
import { reviewAddress } from './addresses.ts';
import { ReviewView } from './review.tsx';

const UTF_16_MARKS: Record<number, string> = { 0xff: 'utf-16le', 0xfe: 'utf-16be' };

async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return inSgfCharset(new TextDecoder(UTF_16_MARKS[bytes[0]!]).decode(bytes), bytes);
}

function ReviewOfJob({ job }: { job: string }) {
  const { value, error } = useLoaded<Review>(`/api/jobs/${encodeURIComponent(job)}/review`);
  if (value) return <ReviewView review={value} />;
  return (
    <section>
      <Loading what="review" error={error} />
    </section>
  );
}

function RecentGames() {
  const { value, error } = useLoaded<JobList>('/api/jobs?game=gomoku&result=finished&limit=10');
  const games = value?.jobs.filter(({ outcome }) => outcome !== 'cleared');
  return (
    <Card title="Games in this lab">
      {!games && <Loading what="games" error={error} />}
      {games?.length === 0 && <Empty>No game has been played to its end yet.</Empty>}
      {games?.map(({ job, startedAt, outcome, rival }) => (
        <p>
          <a href={reviewAddress(job)}>{new Date(startedAt).toLocaleString()}</a>{' '}
          {narrateResult(outcome, { friend: rival === 'friend' })}
        </p>
      ))}
    </Card>
  );
}

function ReviewOfRecord({ isShown }: { isShown: boolean }) {
  const [moves, setMoves] = useState('');
  const [rule, setRule] = useState('');
  const [{ value, problem, isBusy }, ask] = useAsked<Review>();
  async function review(record: string | Promise<string>): Promise<Review> {
    const reviewed = await post<Review>('/api/gomoku/review', { record: await record, rule: rule || undefined });
    location.assign('#gomoku/review/');
    return reviewed;
  }
  if (value && isShown && !isBusy) return <ReviewView review={value} />;
  return (
    <>
      <section>
        <Form class="card" aria-label="Review a record" onSubmit={() => ask(review(moves))}>
          <h2>Review a record</h2>
          <Select
            label="Rule"
            any="As the record says"
            options={RULES}
            wordsFor={capitalised}
            value={rule}
            onChange={setRule}
          />
          <Input
            label="Moves, or SGF"
            placeholder="Such as h8 i9 g7"
            required
            autocapitalize="off"
            spellcheck={false}
            value={moves}
            onChange={setMoves}
          />
          <div class="controls">
            <button class="primary" disabled={isBusy}>
              Review
            </button>
          </div>
          <label class="field">
            <span>Or a file of SGF or .psq</span>
            <input
              type="file"
              onChange={({ currentTarget }) => {
                const file = currentTarget.files?.[0];
                if (file) ask(review(textOf(file)));
                currentTarget.value = '';
              }}
            />
          </label>
          {isBusy ? <Notice tone="busy">Going through the game…</Notice> : <Trouble problem={problem} />}
        </Form>
      </section>
      <RecentGames />
    </>
  );
}

/** A record's review is at `review/`, so that the browser's Back leads to the form. */
export const ReviewPage = ({ path: [, job] }: PageProps) =>
  job ? <ReviewOfJob key={job} job={job} /> : <ReviewOfRecord isShown={job === ''} />;

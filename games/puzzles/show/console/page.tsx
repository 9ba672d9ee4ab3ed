import { useState } from 'preact/hooks';
import type { Job } from '../../../../contracts/jobs/job.ts';
import { post } from '../../../../lib/console/api.ts';
import { useAsked } from '../../../../lib/console/hooks.ts';
import { jobOf, JobStatus, Story } from '../../../../lib/console/job.tsx';
import { LiveTable } from '../../../../lib/console/live-table.tsx';
import { Card, Notice, PhotoPicker } from '../../../../lib/console/parts.tsx';
import { isPlaying, type PageProps, type Session } from '../../../../lib/console/session.ts';
import type { Doubt, Scene } from '../../schemas/scene.ts';
import { nameOfGrid } from './catalogue.ts';
import { CloseUp } from './close-up.tsx';
import { CorrectionForm, QuestionedPicture, useCorrections } from './corrections.tsx';
import { Deal } from './deal.tsx';
import { cellPxOf } from './marks.tsx';
import { PuzzlePhoto } from './photo.tsx';
import './style.css';

function JobCard({ session, job }: { session: Session; job: Job }) {
  return (
    <Card
      title={job.scene ? nameOfGrid(job.scene) : 'The puzzle'}
      actions={<a href={`#history/${job.job}`}>Details</a>}
    >
      <JobStatus session={session} />
      <Story session={session} />
    </Card>
  );
}

function Solution({ job, scene }: { job: string; scene: Scene }) {
  // The picture is the job's first, so a later shift of the phone must not move the close-up.
  const [first] = useState(scene);
  const src = `/api/jobs/${job}/solution.jpg`;
  return (
    <Card title="Solution" class="solution" actions={<a href={src}>Whole picture</a>}>
      <CloseUp
        src={src}
        alt="The camera's picture with the solution drawn over it"
        picture={first.picture}
        around={first.corners}
        marginPx={1.2 * cellPxOf(first)}
      />
    </Card>
  );
}

/** Only its first look can be corrected, and only in the clues: what is played is read afresh at every look. */
function correctableDoubtOf({ state, scene, error }: Job): Doubt | undefined {
  const doubt = error?.doubt;
  return state === 'paused' && !scene && doubt?.frame && doubt.game !== 'fifteen' ? doubt : undefined;
}

/** A job that has paused because it cannot read its puzzle for certain. */
function DoubtfulJob({ session, job, doubt }: { session: Session; job: Job; doubt: Doubt }) {
  const [{ problem, isBusy }, ask] = useAsked<Job>();
  const questions = (problem?.doubt ?? doubt).questions.filter(({ layer }) => layer === 'clue');
  const corrections = useCorrections({ ...doubt, questions });
  const src = `/api/frames/${doubt.frame!.id}`;
  return (
    <div class="split">
      <QuestionedPicture src={src} corrections={corrections} />
      <div class="stack">
        <JobCard session={session} job={job} />
        <Card title="Correct the reading">
          {problem && !isBusy && <Notice tone="bad">{problem.message}</Notice>}
          <CorrectionForm
            src={src}
            corrections={corrections}
            action="Correct and go on"
            isBusy={isBusy || !session.isReady}
            onSubmit={(given) => ask(post(`/api/rigs/${job.rig}/corrections`, { corrections: given }))}
          />
        </Card>
        <Deal session={session} last={doubt.game} />
      </div>
    </div>
  );
}

export function PuzzlePage({ session }: PageProps) {
  const [photo, setPhoto] = useState<File>();
  const job = jobOf(session.rig, 'puzzles');
  if (photo) return <PuzzlePhoto photo={photo} onPick={setPhoto} />;
  const doubt = job && correctableDoubtOf(job);
  if (job && doubt) return <DoubtfulJob key={doubt.frame!.id} session={session} job={job} doubt={doubt} />;

  const solution = job?.scene && job.gesturesMade + job.gesturesLeft > 0 && (
    <Solution key={job.job} job={job.job} scene={job.scene} />
  );
  return (
    <div class="split">
      <LiveTable session={session} />
      <div class="stack">
        {job && <JobCard session={session} job={job} />}
        {!isPlaying(job) && <Deal session={session} last={job?.scene?.game} />}
        {solution}
        <Card title="Solve a photo">
          <PhotoPicker label="Upload a photo of a puzzle" onPick={setPhoto} />
        </Card>
      </div>
    </div>
  );
}

import { useState } from 'preact/hooks';
import type { Job } from '../../../../contracts/jobs/job.ts';
import type { GamePageProps } from '../../../../lib/console/facet.ts';
import { PhotoPicker } from '../../../../lib/console/fields.tsx';
import { useAsked } from '../../../../lib/console/hooks.ts';
import { JobCard, jobOf } from '../../../../lib/console/job.tsx';
import { post } from '../../../../lib/console/lab/api.ts';
import type { Kind } from '../../../../lib/console/lab/kinds.ts';
import { isPlaying, type Session } from '../../../../lib/console/lab/session.ts';
import { Card, Trouble } from '../../../../lib/console/parts.tsx';
import { LiveTable } from '../../../../lib/console/pictures/live-table.tsx';
import type { PuzzleJob } from '../../schemas/journal.ts';
import type { Doubt, Scene } from '../../schemas/scene.ts';
import { entryOf, nameOfGrid } from './catalogue.ts';
import { CloseUp } from './close-up.tsx';
import { CorrectionForm, QuestionedPicture, useCorrections } from './corrections.tsx';
import { Deal } from './deal.tsx';
import { HintChoice } from './choices.tsx';
import { cellPxOf } from './marks.tsx';
import { PasteBox } from './paste.tsx';
import { PuzzlePhoto } from './photo.tsx';
import './style.css';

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
function correctableDoubtOf({ game, state, scene, error }: PuzzleJob): Doubt | undefined {
  const doubt = error?.doubt as Doubt | undefined;
  return state === 'paused' && !scene && doubt?.frame && !entryOf(game).cluesMove ? doubt : undefined;
}

/** A job that has paused because it cannot read its puzzle for certain. */
function DoubtfulJob({ session, kind, job, doubt }: { session: Session; kind: Kind; job: Job; doubt: Doubt }) {
  const [{ problem, isBusy }, ask] = useAsked<Job>();
  const questions = ((problem?.doubt as Doubt | undefined) ?? doubt).questions.filter(({ layer }) => layer === 'clue');
  const corrections = useCorrections({ ...doubt, questions });
  const src = `/api/frames/${doubt.frame!.id}`;
  return (
    <div class="split">
      <QuestionedPicture src={src} corrections={corrections} />
      <div class="stack">
        <JobCard session={session} title="The puzzle" />
        <Card title="Correct the reading">
          {!isBusy && <Trouble problem={problem} />}
          <CorrectionForm
            src={src}
            corrections={corrections}
            action="Correct and go on"
            isBusy={isBusy || !session.isReady}
            onSubmit={(given) => ask(post(`/api/rigs/${job.rig}/corrections`, { corrections: given }))}
          />
        </Card>
        <Deal session={session} kind={kind} last={doubt.game} />
      </div>
    </div>
  );
}

export function PuzzlePage({ session, kind }: GamePageProps) {
  const [photo, setPhoto] = useState<File>();
  const [wantsHint, onHint] = useState(false);
  const job: PuzzleJob | undefined = jobOf(session, kind);
  if (photo)
    return <PuzzlePhoto games={kind.games} photo={photo} onPick={setPhoto} wantsHint={wantsHint} onHint={onHint} />;
  const doubt = job && correctableDoubtOf(job);
  if (job && doubt) return <DoubtfulJob key={doubt.frame!.id} session={session} kind={kind} job={job} doubt={doubt} />;

  const solution = job?.scene && job.gesturesMade + job.gesturesLeft > 0 && (
    <Solution key={job.job} job={job.job} scene={job.scene} />
  );
  return (
    <div class="split">
      <LiveTable session={session} />
      <div class="stack">
        {job && <JobCard session={session} title={job.scene ? nameOfGrid(job.scene) : 'The puzzle'} />}
        {solution}
        {!isPlaying(job) && <Deal session={session} kind={kind} last={job?.scene?.game} />}
        <Card title="Solve a photo">
          <HintChoice wantsHint={wantsHint} onHint={onHint} />
          <PhotoPicker label="Upload a photo of a puzzle" onPick={setPhoto} />
        </Card>
        <PasteBox games={kind.games} />
      </div>
    </div>
  );
}

import { useEffect, useState } from 'preact/hooks';
import type { Job } from '../../../../contracts/jobs/job.ts';
import { post } from '../../../../lib/console/api.ts';
import { useAsked, useObjectUrl } from '../../../../lib/console/hooks.ts';
import { jobOf, JobStatus, Obstacle, Story } from '../../../../lib/console/job.tsx';
import { LiveTable } from '../../../../lib/console/live-table.tsx';
import { Card, Choice, PhotoPicker } from '../../../../lib/console/parts.tsx';
import { BackToRig, isUnread, PhotoNote, SeeWhy } from '../../../../lib/console/photo.tsx';
import { Picture } from '../../../../lib/console/picture.tsx';
import { isPlaying, type PageProps, type Session } from '../../../../lib/console/session.ts';
import type { PlannedPile } from '../../schemas/answers.ts';
import type { PileDeal } from '../../schemas/clearing.ts';
import { PileExplorer } from './explorer.tsx';
import { PileGraph } from './graph.tsx';
import './style.css';

const COUNTS = [3, 6, 15, 30];
const DROPS = { scattered: 'Scattered', bundle: 'As a bundle' };

function Deal({ session }: { session: Session }) {
  const { rig, isReady, begin } = session;
  const [sticks, setSticks] = useState<PileDeal>({ count: 6, drop: 'scattered' });
  const isDealt = rig?.simulated !== false;
  async function start(): Promise<void> {
    if (await begin('jobs', { game: 'sticks', ...(isDealt && { sticks }) })) scrollTo(0, 0);
  }
  return (
    <Card title="Clear a pile">
      <p class="quiet">
        Lift the sticks one by one, without moving another. A rig with no gripper tells you which, and referees.
      </p>
      {isDealt && (
        <>
          <Choice
            legend="Sticks"
            options={COUNTS}
            value={sticks.count}
            onChange={(count) => setSticks({ ...sticks, count })}
          />
          <Choice
            legend="Dropped"
            options={['scattered', 'bundle']}
            label={(drop) => DROPS[drop]}
            value={sticks.drop}
            onChange={(drop) => setSticks({ ...sticks, drop })}
          />
        </>
      )}
      <Obstacle session={session} kind="sticks" needs="a gripper" />
      <button
        class="primary"
        disabled={!isReady || !rig?.games.includes('sticks') || isPlaying(rig.job)}
        onClick={() => void start()}
      >
        {isDealt ? 'Drop and clear' : 'Clear what is on the table'}
      </button>
    </Card>
  );
}

interface StillProps {
  /** An uploaded photo, or a job as it stood at one of its looks. */
  of: File | Job;
  src: string;
  onPick: (photo: File | undefined) => void;
}

function Still({ of, src, onPick }: StillProps) {
  const [answer, ask] = useAsked<PlannedPile & { photo?: string }>();
  useEffect(() => {
    ask(
      of instanceof File ? post('/api/solve?game=sticks', of) : post('/api/sticks/plan', { scene: of.clearing?.pile }),
    );
  }, []);
  const back = <BackToRig onClick={() => onPick(undefined)} />;
  const picker = <PhotoPicker label="Upload a photo of another pile" onPick={onPick} />;
  if (answer.value) {
    return (
      <PileExplorer src={answer.value.photo ?? src} first={answer.value} back={back}>
        {picker}
      </PileExplorer>
    );
  }
  return (
    <div class="split">
      <Picture src={src} alt="The picture of the pile" />
      <Card title="Order of lifting" actions={back}>
        <PhotoNote answer={answer} describe={String} />
        {of instanceof File && isUnread(answer) && <SeeWhy photo={of} game="sticks" />}
        {picker}
      </Card>
    </div>
  );
}

function Uploaded({ photo, onPick }: { photo: File; onPick: StillProps['onPick'] }) {
  const src = useObjectUrl(photo);
  return <Still key={src} of={photo} src={src} onPick={onPick} />;
}

export function SticksPage({ session }: PageProps) {
  const [still, setStill] = useState<File | Job>();
  if (still instanceof File) return <Uploaded photo={still} onPick={setStill} />;
  if (still) return <Still of={still} src={`/api/frames/${still.frame!.id}`} onPick={setStill} />;

  const job = jobOf(session.rig, 'sticks');
  const { pile, plan, next = plan?.order[0] } = job?.clearing ?? {};
  return (
    <div class="split">
      <LiveTable session={session} />
      <div class="stack">
        {job && (
          <Card title="The pile" actions={<a href={`#history/${job.job}`}>Details</a>}>
            <JobStatus session={session} />
            {pile && plan && (
              <>
                <PileGraph pile={pile} plan={plan} chosen={next} />
                <button onClick={() => setStill(job)}>Step through this pile</button>
              </>
            )}
            <Story session={session} />
          </Card>
        )}
        {!isPlaying(job) && <Deal session={session} />}
        <Card title="Plan from a photo">
          <PhotoPicker label="Upload a photo of a pile" onPick={setStill} />
        </Card>
      </div>
    </div>
  );
}

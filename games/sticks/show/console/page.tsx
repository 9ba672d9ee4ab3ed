import { useEffect, useState } from 'preact/hooks';
import type { GamePageProps } from '../../../../lib/console/facet.ts';
import { Choice, PhotoPicker, worded } from '../../../../lib/console/fields.tsx';
import { useAsked, useObjectUrl } from '../../../../lib/console/hooks.ts';
import { JobCard, jobOf } from '../../../../lib/console/job.tsx';
import { post } from '../../../../lib/console/lab/api.ts';
import type { Kind } from '../../../../lib/console/lab/kinds.ts';
import { isPlaying, type Session } from '../../../../lib/console/lab/session.ts';
import { NewJob } from '../../../../lib/console/new-job.tsx';
import { Card } from '../../../../lib/console/parts.tsx';
import { LiveTable } from '../../../../lib/console/pictures/live-table.tsx';
import { BackToRig, PhotoNote } from '../../../../lib/console/pictures/photo.tsx';
import { Picture } from '../../../../lib/console/pictures/picture.tsx';
import type { PlannedPile } from '../../schemas/answers.ts';
import type { SticksJob } from '../../schemas/clearing.ts';
import { PileExplorer } from './explorer.tsx';
import { PileGraph } from './graph.tsx';
import './style.css';

const COUNTS = [3, 6, 15, 30];
const DROPS = { scattered: 'Scattered', bundle: 'As a bundle' };

export function Deal({ session, kind }: { session: Session; kind: Kind }) {
  const [count, setCount] = useState(6);
  const [drop, setDrop] = useState('scattered');
  const isDealt = session.rig?.simulated !== false;
  const action = isDealt ? 'Drop and clear' : 'Clear what is on the table';
  const request = { game: 'sticks', sticks: isDealt ? { count, drop } : undefined };
  return (
    <NewJob session={session} kind={kind} title="Clear a pile" action={action} request={request}>
      <p class="quiet">
        Lift the sticks one by one, without moving another. A rig with no gripper tells you which, and referees.
      </p>
      {isDealt && <Choice label="Sticks" options={COUNTS} value={count} onChange={setCount} />}
      {isDealt && <Choice label="Dropped" {...worded(DROPS)} value={drop} onChange={setDrop} />}
    </NewJob>
  );
}

interface StillProps {
  /** An uploaded photo, or a job as it stood at one of its looks. */
  of: File | SticksJob;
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
        <PhotoNote answer={answer} describe={String} photo={of instanceof File ? of : undefined} game="sticks" />
        {picker}
      </Card>
    </div>
  );
}

function Uploaded({ photo, onPick }: { photo: File; onPick: StillProps['onPick'] }) {
  const src = useObjectUrl(photo);
  return <Still key={src} of={photo} src={src} onPick={onPick} />;
}

export function SticksPage({ session, kind }: GamePageProps) {
  const [still, setStill] = useState<File | SticksJob>();
  if (still instanceof File) return <Uploaded photo={still} onPick={setStill} />;
  if (still) return <Still of={still} src={`/api/frames/${still.frame!.id}`} onPick={setStill} />;

  const job: SticksJob | undefined = jobOf(session, kind);
  const { pile, plan, next = plan?.order[0] } = job?.clearing ?? {};
  return (
    <div class="split">
      <LiveTable session={session} />
      <div class="stack">
        {job && (
          <JobCard session={session} title="The pile">
            {pile && plan && (
              <>
                <PileGraph pile={pile} plan={plan} chosen={next} />
                <button onClick={() => setStill(job)}>Step through this pile</button>
              </>
            )}
          </JobCard>
        )}
        {!isPlaying(job) && <Deal session={session} kind={kind} />}
        <Card title="Plan from a photo">
          <PhotoPicker label="Upload a photo of a pile" onPick={setStill} />
        </Card>
      </div>
    </div>
  );
}

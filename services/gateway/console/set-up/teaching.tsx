// The steps in which a person moves the head.
import { areaBetween } from '../../../../contracts/rig/areas.ts';
import { allKinds } from '../../../../lib/console/lab/kinds.ts';
import { useState } from 'preact/hooks';
import { howLow } from '../../../../contracts/jobs/narration.ts';
import type { Lesson } from '../../../../contracts/rig/bring-up.ts';
import type { Pose } from '../../../../contracts/rig/motion.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { Notice, RigButton } from '../../../../lib/console/parts.tsx';
import { Pendant, Position } from './pendant.tsx';
import type { Step, StepProps } from './step.ts';

const teach = ({ act }: Session, lesson: Lesson) => act('teach', lesson);

function HomingView({ session, setUp: { geometry } }: StepProps) {
  const { homing, cameraModel } = geometry!;
  const [bedIsEmpty, setBedIsEmpty] = useState(false);
  const isHomed = !!session.rig?.pose;
  const xy = homing.xy === 'hand' || (homing.xy === 'camera' && !cameraModel) ? 'xy' : '';
  const here = xy + (homing.z === 'hand' ? 'z' : '');
  // The word that the bed is empty holds for one homing.
  const home = () => session.act('home', { bedIsEmpty, here: here || undefined }).finally(() => setBedIsEmpty(false));
  const places = [xy && 'to the origin of X and Y', homing.z === 'hand' && 'down onto the table'].filter(Boolean);
  return (
    <>
      <p>
        {here
          ? `Without switches, the machine needs you: jog the tip ${places.join(', and ')}.`
          : 'The machine finds out where it is. Keep your hands clear, and the power switch within reach.'}
      </p>
      {here ? <Pendant session={session} /> : <Position session={session} />}
      {homing.z === 'switches' && (
        <label class="controls">
          <input type="checkbox" checked={bedIsEmpty} onChange={() => setBedIsEmpty(!bedIsEmpty)} />
          The bed is empty, so the tool may go down to it
        </label>
      )}
      {isHomed && (
        <Notice id="step-note" tone="good">
          The rig is homed.
        </Notice>
      )}
      <RigButton session={session} isMain={!isHomed} onClick={home}>
        {here ? 'The tip is there: home' : 'Home'}
      </RigButton>
    </>
  );
}

export const homing: Step = {
  name: 'homing',
  title: 'Homing',
  isDone: ({ session }) => !!session.rig?.pose,
  View: HomingView,
};

function JoggingView({ session, setUp: { geometry, hasTaughtArea } }: StepProps) {
  const [first, setFirst] = useState<Pose>();
  const { xMm, yMm } = geometry!.playArea ?? geometry!.travel;
  async function markCorner(): Promise<void> {
    const here = session.rig!.pose!;
    if (!first) return setFirst(here);
    if (await teach(session, { what: 'play-area', area: areaBetween(first, here) })) setFirst(undefined);
  }
  const { pose } = session.rig ?? {};
  const isInLine = first && (first.xMm === pose?.xMm || first.yMm === pose?.yMm);
  return (
    <>
      <p>To keep games within a part of the table, mark two opposite corners of it.</p>
      <Pendant session={session} firstStepMm={10} />
      <p id="step-note" class="quiet" role="status">
        {first ? 'Now go to the opposite corner.' : `The play area is X ${xMm.join(' to ')}, Y ${yMm.join(' to ')} mm.`}
      </p>
      <div class="controls">
        <RigButton session={session} disabled={isInLine} onClick={markCorner}>
          {first ? 'Mark the opposite corner' : 'Mark a corner'}
        </RigButton>
        {first && <button onClick={() => setFirst(undefined)}>Cancel</button>}
        {!first && hasTaughtArea && (
          <RigButton session={session} onClick={() => teach(session, { what: 'play-area', area: null })}>
            Clear the play area
          </RigButton>
        )}
      </div>
    </>
  );
}

export const jogging: Step = {
  name: 'jogging',
  title: 'Play area',
  takesPointing: true,
  needsHoming: true,
  isDone: ({ setUp }) => !!(setUp.geometry?.playArea ?? setUp.geometry?.cameraModel),
  View: JoggingView,
};

function HeightView({ session, setUp: { geometry } }: StepProps) {
  const { tool, homing } = geometry!;
  const { touches = 'what it plays with' } = allKinds().find((kind) => kind.tool === tool.type) ?? {};
  if (homing.z === 'servo') return <Notice>A servo's touch height is set by its angle, in the profile.</Notice>;
  return (
    <>
      <p>
        Lay {touches} on the bed, and lower the tool onto it in small steps until it {howLow(tool)}. No game goes lower.
      </p>
      <Pendant session={session} />
      {tool.touchZMm !== undefined && (
        <Notice id="step-note" tone="good">
          It touches at Z {tool.touchZMm} mm.
        </Notice>
      )}
      <RigButton
        session={session}
        isMain={tool.touchZMm === undefined}
        onClick={() => teach(session, { what: 'touch-height' })}
      >
        It touches here
      </RigButton>
    </>
  );
}

export const height: Step = {
  name: 'height',
  title: 'Touch height',
  takesPointing: true,
  needsHoming: true,
  isDone: ({ setUp: { geometry } }) => geometry?.homing.z === 'servo' || geometry?.tool.touchZMm !== undefined,
  View: HeightView,
};

const hasTouches = ({ setUp: { touched, geometry } }: StepProps) =>
  touched.length === 2 || (touched.length === 0 && !!geometry?.cameraModel);

function MarkersView(props: StepProps) {
  const { session, setUp } = props;
  const colour = setUp.touched.length === 1 && setUp.touched[0] === 'blue' ? 'green' : 'blue';
  const isDone = hasTouches(props);
  return (
    <>
      <p>
        The camera cannot see the tip, so show it: bring the tip down onto the cross of the <strong>{colour}</strong>{' '}
        marker. The head then lifts, and moves away.
      </p>
      <Pendant session={session} firstStepMm={10} />
      {(isDone || setUp.touched.length > 0) && (
        <Notice id="step-note" tone={isDone ? 'good' : 'plain'}>
          {isDone ? 'Both markers have been touched.' : `The ${setUp.touched[0]} marker has been touched.`}
        </Notice>
      )}
      <RigButton session={session} onClick={() => teach(session, { what: 'bed-marker', colour })}>
        {`The tip is on the ${colour} marker`}
      </RigButton>
      {session.rig?.simulated && (
        <RigButton session={session} isMain={!isDone} onClick={() => session.act('touch-markers')}>
          Let the simulator touch both
        </RigButton>
      )}
    </>
  );
}

export const markers: Step = {
  name: 'markers',
  title: 'Markers',
  takesPointing: true,
  needsHoming: true,
  isDone: hasTouches,
  View: MarkersView,
};

import { useEffect, useReducer } from 'preact/hooks';
import type { RigSetUp } from '../../../../contracts/lab/operator.ts';
import type { Sighting } from '../../../../contracts/rig/camera-model.ts';
import { useLoaded } from '../../../../lib/console/hooks.ts';
import { Icon } from '../../../../lib/console/icons.tsx';
import { JobButtons } from '../../../../lib/console/job.tsx';
import { isPlaying, type PageProps } from '../../../../lib/console/lab/session.ts';
import { Card, Empty, Notice, RigButton } from '../../../../lib/console/parts.tsx';
import { Camera } from '../../../../lib/console/pictures/camera.tsx';
import { calibration } from './calibration.tsx';
import { camera, connection } from './devices.tsx';
import { phone } from './phone.tsx';
import { Pointing } from './pointing.tsx';
import type { Step, StepProps } from './step.ts';
import { height, homing, jogging, markers } from './teaching.tsx';
import './style.css';

const MACHINE_STEPS = [camera, connection, homing, phone, jogging, height, markers, calibration];

const useCounter = () => useReducer<number, void>((count) => count + 1, 0);

function StepList({ steps, current, props }: { steps: Step[]; current: Step; props: StepProps }) {
  return (
    <nav class="wizard-steps" aria-label="Steps">
      {steps.map((step, index) => (
        <a href={`#set-up/${step.name}`} aria-current={step === current && 'step'}>
          {step.isDone(props) ? (
            <i class="done" role="img" aria-label="Done:">
              <Icon name="check" />
            </i>
          ) : (
            <i>{index + 1}</i>
          )}
          <span>{step.title}</span>
        </a>
      ))}
    </nav>
  );
}

function StepBody({ step, props }: { step: Step; props: StepProps }) {
  const { session } = props;
  if (isPlaying(session.rig?.job) && step !== camera && step !== connection) {
    return (
      <>
        <Notice tone="attention">The rig is playing; pause its game first.</Notice>
        <JobButtons session={session} />
      </>
    );
  }
  if (step.needsHoming && !session.rig?.pose) {
    return (
      <Notice tone="attention">
        The rig does not know where it is. First <a href="#set-up/homing">home it</a>.
      </Notice>
    );
  }
  return <step.View key={step.name} {...props} />;
}

export function SetUpPage({ session, path }: PageProps) {
  const { rig, rigName } = session;
  const [changes, reload] = useCounter();
  const [looks, lookAgain] = useCounter();
  const route = rig && `/api/rigs/${rigName}`;
  const version = `${changes} ${session.connection} ${rig?.state === 'offline'}`;
  const { value: setUp, error } = useLoaded<RigSetUp>(route && `${route}/set-up`, version);
  const steps = rig?.manual
    ? [camera]
    : MACHINE_STEPS.filter(({ appliesTo }) => !setUp || (appliesTo?.(setUp) ?? true));
  const step = steps.find(({ name }) => name === path[0]) ?? camera;
  const sighting = useLoaded<Sighting>(route && `${route}/markers`, `${looks} ${step === camera}`);
  const { calibration: fourPoints, cameraModel } = setUp?.geometry ?? {};
  const isUntaught = !!setUp?.firmware && !fourPoints && !cameraModel;
  useEffect(() => {
    const first = rig?.pose ? steps[steps.indexOf(homing) + 1]! : homing;
    if (isUntaught && !path[0]) location.replace(`#set-up/${first.name}`);
  }, [isUntaught, path[0]]);
  if (!setUp) return <Empty icon={error ? 'warning' : 'clock'}>{error ?? 'Waiting for a rig…'}</Empty>;

  const act = (route: string, body?: object) => session.act(route, body).finally(reload);
  const props: StepProps = { session: { ...session, act }, setUp, reload, sighting, lookAgain };
  const [before, after] = [-1, 1].map((by) => steps[steps.indexOf(step) + by]);
  const next = step.canFinish && step.isDone(props) ? undefined : after;
  return (
    <>
      {steps.length > 1 && <StepList steps={steps} current={step} props={props} />}
      <div class="split">
        <Camera rig={rigName}>
          {step.Marks && <step.Marks {...props} />}
          {step.takesPointing && <Pointing {...props} />}
        </Camera>
        <Card title={step.title}>
          <StepBody step={step} props={props} />
          {setUp.lastStep && step.needsHoming && (
            <RigButton session={session} onClick={() => act('teach', { what: 'undo' })}>
              {`Undo ${setUp.lastStep}`}
            </RigButton>
          )}
          <div class="heading onward">
            {before && (
              <a class="button" href={`#set-up/${before.name}`}>
                <Icon name="left" />
                Back
              </a>
            )}
            <a class={step.isDone(props) ? 'button primary' : 'button'} href={next ? `#set-up/${next.name}` : '#'}>
              {next ? 'Next' : 'Finish'}
              <Icon name="right" />
            </a>
          </div>
        </Card>
      </div>
    </>
  );
}

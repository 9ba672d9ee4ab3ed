import { useEffect, useState } from 'preact/hooks';
import type { CameraModel } from '../../../../contracts/rig/camera-model.ts';
import { useAsked, useBusEvents } from '../../../../lib/console/hooks.ts';
import { post } from '../../../../lib/console/lab/api.ts';
import { isLatched } from '../../../../lib/console/lab/session.ts';
import { Facts, Notice, RigButton, Trouble } from '../../../../lib/console/parts.tsx';
import { Dot, Pointer, Trace, unitOf } from '../../../../lib/console/pictures/picture.tsx';
import type { Step, StepProps } from './step.ts';

/** As in "tablehand doctor". */
const GOOD_RESIDUAL_MM = 0.6;
/** A calibration that fails tells only the page that asked for it. */
const SILENCE_MS = 60_000;
const MAGNIFICATIONS = [200, 100, 50, 20, 10, 5, 2, 1];

function Residuals({ model }: { model: CameraModel }) {
  const { residuals = [] } = model;
  const unit = unitOf(model);
  const longestPx = Math.max(...residuals.map(({ by }) => Math.hypot(...by)));
  const times = MAGNIFICATIONS.find((times) => times * longestPx <= 6 * unit) ?? 1;
  return (
    <>
      <Pointer picture={model}>
        {residuals.map(({ at, by }) => (
          <g class="residual">
            <Trace class="path" points={[at, [at[0] + times * by[0], at[1] + times * by[1]]]} />
            <Dot at={at} radiusPx={0.4 * unit} />
          </g>
        ))}
      </Pointer>
      <div class="picture-bar">
        <span>
          Residual {model.residualMm.toFixed(2)} mm
          {residuals.length > 0 && `. Each line is one move's error, ${times} times as long.`}
        </span>
      </div>
    </>
  );
}

function Result({ model: { residualMm, residuals, backlashMm, lens, slip, calibratedAt } }: { model: CameraModel }) {
  const isGood = residualMm <= GOOD_RESIDUAL_MM;
  return (
    <>
      <Notice id="step-note" tone={isGood ? 'good' : 'attention'}>
        Calibrated, with a residual of {residualMm.toFixed(2)} mm.
        {!isGood && ' Tighten the belts, or slow the machine down; then calibrate again.'}
      </Notice>
      <Facts
        of={{
          'Worst move': residuals && `${Math.max(...residuals.map(({ mm }) => mm)).toFixed(2)} mm`,
          Backlash: `X ${backlashMm[0].toFixed(2)}, Y ${backlashMm[1].toFixed(2)} mm`,
          'Lens distortion': `${(100 * (lens.k1 + lens.k2)).toFixed(1)} % at the corners`,
          Moves: slip > 0 ? `Err by ${(100 * slip).toFixed(1)} %, so the camera checks them` : 'Need no checking',
          Measured: new Date(calibratedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
        }}
      />
    </>
  );
}

/** Follows the rig's calibration, whoever began it. */
function useProgress({ session, reload }: StepProps) {
  const [progress, setProgress] = useState<{ done: number; total: number; residualMm?: number }>();
  useBusEvents(({ subject, data }) => {
    if (subject !== `tablehand.event.${session.rigName}.calibration`) return;
    const news = data as NonNullable<typeof progress>;
    setProgress(news.residualMm === undefined ? news : undefined);
    if (news.residualMm !== undefined) reload();
  });
  useEffect(() => {
    const timer = setTimeout(() => setProgress(undefined), isLatched(session.rig) ? 0 : SILENCE_MS);
    return () => clearTimeout(timer);
  }, [progress, isLatched(session.rig)]);
  return { progress, forget: () => setProgress(undefined) };
}

function CalibrationView(props: StepProps) {
  const { session, setUp, reload } = props;
  const model = setUp.geometry?.cameraModel;
  const { progress, forget } = useProgress(props);
  const [{ isBusy, problem }, ask] = useAsked<CameraModel>();
  const isRunning = isBusy || !!progress;
  const lacksTouches = setUp.touched.length === 1 || (setUp.touched.length === 0 && !model);
  function calibrate(): void {
    ask(post<CameraModel>(`/api/rigs/${session.rigName}/calibrate`).finally(forget).finally(reload));
  }
  return (
    <>
      <p>The head visits about 40 points, while the camera follows its marker. Stop breaks that off.</p>
      {isRunning ? (
        <>
          <Notice id="step-note" tone="busy">
            {progress ? `Point ${progress.done} of ${progress.total}…` : 'Homing…'}
          </Notice>
          <progress aria-label="Points visited" value={progress?.done ?? 0} max={progress?.total ?? 1} />
        </>
      ) : (
        <>
          <Trouble problem={problem} />
          {model && <Result model={model} />}
          {lacksTouches && (
            <Notice tone="attention">
              First <a href="#set-up/markers">touch both markers</a>.
            </Notice>
          )}
        </>
      )}
      <RigButton session={session} isMain={!model} disabled={isRunning || lacksTouches} onClick={calibrate}>
        {model ? 'Calibrate again' : 'Calibrate'}
      </RigButton>
    </>
  );
}

export const calibration: Step = {
  name: 'calibration',
  title: 'Calibration',
  isDone: ({ setUp }) => !!setUp.geometry?.cameraModel,
  View: CalibrationView,
  Marks: ({ setUp: { geometry } }) => geometry?.cameraModel && <Residuals model={geometry.cameraModel} />,
};

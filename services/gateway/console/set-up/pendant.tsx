import { useState } from 'preact/hooks';
import { letterOf } from '../../../../contracts/jobs/narration.ts';
import type { Pose } from '../../../../contracts/rig/motion.ts';
import { Choice } from '../../../../lib/console/fields.tsx';
import { Icon, type IconName } from '../../../../lib/console/icons.tsx';
import type { Session } from '../../../../lib/console/lab/session.ts';

const STEPS_MM = [0.1, 1, 10, 50];
/** Z goes no further at a time, whatever the step. */
const MAX_Z_STEP_MM = 10;

const JOGS: { key: string; axis: keyof Pose; way: 1 | -1; icon: IconName }[] = [
  { key: 'ArrowUp', axis: 'yMm', way: 1, icon: 'up' },
  { key: 'ArrowLeft', axis: 'xMm', way: -1, icon: 'left' },
  { key: 'ArrowRight', axis: 'xMm', way: 1, icon: 'right' },
  { key: 'ArrowDown', axis: 'yMm', way: -1, icon: 'down' },
  { key: 'PageUp', axis: 'zMm', way: 1, icon: 'up' },
  { key: 'PageDown', axis: 'zMm', way: -1, icon: 'down' },
];
type Jog = (typeof JOGS)[number];

export const Position = ({ session: { rig } }: { session: Session }) => (
  <p id="position" role="status">
    {(['xMm', 'yMm', 'zMm'] as const).map((axis) => (
      <span>
        <b>{letterOf(axis)}</b> {rig?.position?.[axis]?.toFixed(2) ?? 'unknown'}
      </span>
    ))}
  </p>
);

export function Pendant({ session, firstStepMm = 1 }: { session: Session; firstStepMm?: number }) {
  const [stepMm, setStepMm] = useState(firstStepMm);
  // Presses are dropped, never queued: the head must not go on after the hand has stopped.
  function jog({ axis, way }: Jog): void {
    const mm = axis === 'zMm' ? Math.min(stepMm, MAX_Z_STEP_MM) : stepMm;
    if (session.isReady) void session.act('jog', { by: { [axis]: way * mm } });
  }
  function onKeyDown(event: KeyboardEvent): void {
    const wanted = JOGS.find(({ key }) => key === event.key);
    if (!wanted) return;
    event.preventDefault();
    if (!event.repeat) jog(wanted);
  }
  return (
    <>
      <div class="pendant" role="group" aria-label="Jog" onKeyDown={onKeyDown}>
        {JOGS.map((each) => (
          // Not `disabled`, which would take the keyboard's focus away at every step.
          <button style={{ gridArea: each.key }} aria-disabled={!session.isReady} onClick={() => jog(each)}>
            <Icon name={each.icon} />
            {letterOf(each.axis)}
            {each.way > 0 ? '+' : '−'}
          </button>
        ))}
      </div>
      <Position session={session} />
      <Choice label="Step, in mm" options={STEPS_MM} value={stepMm} onChange={setStepMm} />
    </>
  );
}

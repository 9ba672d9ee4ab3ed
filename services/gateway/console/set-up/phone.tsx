// The step in which a phone measures for the rig.
import { useEffect, useReducer, useState } from 'preact/hooks';
import { encode } from 'uqr';
import { middleOf } from '../../../../contracts/rig/areas.ts';
import type { PhoneAccess } from '../../../../contracts/rig/phone.ts';
import { useLoaded } from '../../../../lib/console/hooks.ts';
import { Facts, Notice, RigButton } from '../../../../lib/console/parts.tsx';
import type { Step, StepProps } from './step.ts';

const CHECK_MS = 1000;
const GAPS = [
  { gapMm: 10, words: '10 mm or more' },
  { gapMm: 5, words: '5 mm or more' },
  { gapMm: 0, words: 'Less, but there is a gap' },
];
/** A gap that would leave less than this for the phone is not offered. */
const THIN_PHONE_MM = 7;

function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 3 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg class="qr-code" role="img" aria-label="The link as a QR code" viewBox={`0 0 ${size} ${size}`}>
      <path d={squares.join('')} shape-rendering="crispEdges" />
    </svg>
  );
}

function Invitation({ session, access }: StepProps & { access: PhoneAccess }) {
  const { path, isOnNetwork, addresses, hasSimulator } = access;
  const link = new URL(path, location.origin);
  const isLocal = /^(localhost|127\..*|\[::1\])$/.test(link.hostname);
  const address = isLocal && isOnNetwork && addresses[0];
  if (address) link.hostname = address;
  return (
    <>
      <p>A phone can measure the touch height and calibrate the camera for you. Open this page on it:</p>
      {!isLocal || address ? (
        <QrCode text={link.href} />
      ) : (
        <Notice tone="attention">
          {isOnNetwork ? (
            "Open this console by the computer's address on your network, so that the link leads there."
          ) : (
            <>
              No phone can reach this lab yet. Start it with <code>TABLEHAND_HOST=0.0.0.0</code>.
            </>
          )}
        </Notice>
      )}
      <a id="phone-link" href={link.href} target="_blank" rel="noreferrer">
        {link.href}
      </a>
      {hasSimulator && (
        <RigButton session={session} onClick={() => session.act('phone/simulated')}>
          Open it on the simulated phone
        </RigButton>
      )}
    </>
  );
}

function Measuring({ session, setUp: { geometry }, reload, onMeasured }: StepProps & { onMeasured: () => void }) {
  const { homing, travel, playArea = travel } = geometry!;
  const [stage, setStage] = useState<'away' | 'over' | 'feeling' | 'unfelt'>('away');
  const lift = (to = {}) => session.act('jog', { to: { ...to, zMm: homing.liftMm } });
  async function approach(): Promise<void> {
    const [xMm, yMm] = middleOf(playArea);
    if (await lift({ xMm, yMm })) setStage('over');
  }
  async function feel(gapMm: number): Promise<void> {
    setStage('feeling');
    const reply = await session.ask<{ isMeasured: boolean }>('measure', { gapMm });
    reload();
    if (reply?.isMeasured) onMeasured();
    else setStage('over');
  }
  if (stage === 'feeling') {
    return (
      <Notice id="step-note" tone="busy">
        The stylus is feeling for the screen. Keep your hands clear; Stop breaks it off.
      </Notice>
    );
  }
  const roomMm = (session.rig?.pose?.zMm ?? 0) - travel.zMm[0] - THIN_PHONE_MM;
  const gaps =
    homing.z === 'servo' ? [{ gapMm: 0, words: 'Measure' }] : GAPS.filter(({ gapMm }) => gapMm <= Math.max(0, roomMm));
  return (
    <>
      <Notice id="step-note" tone={stage === 'unfelt' ? 'bad' : 'good'}>
        {stage === 'unfelt'
          ? "The phone does not feel the stylus. Wire its foil to the shell of the phone's charging cable, make its tip flat and 6 to 8 mm wide, and see that it is over the white page."
          : 'The phone is listening.'}
      </Notice>
      {stage === 'over' ? (
        <>
          <p>
            Slide the phone until the tip is over the middle of the white page.
            {homing.z !== 'servo' && <strong> Look from the side: how wide is the gap under the tip?</strong>}
          </p>
          <div class="controls">
            {gaps.map(({ gapMm, words }) => (
              <RigButton key={words} session={session} onClick={() => feel(gapMm)}>
                {words}
              </RigButton>
            ))}
            {homing.z !== 'servo' && (
              <RigButton session={session} onClick={() => lift().then(() => setStage('unfelt'))}>
                It touches
              </RigButton>
            )}
          </div>
        </>
      ) : (
        <>
          <p>Lay the phone in the middle of the bed, and take your hands away.</p>
          <RigButton session={session} isMain onClick={approach}>
            Bring the tip over the phone
          </RigButton>
        </>
      )}
    </>
  );
}

function PhoneView(props: StepProps) {
  const { session, setUp } = props;
  const [checks, check] = useReducer<number, void>((count) => count + 1, 0);
  useEffect(() => {
    const timer = setInterval(check, CHECK_MS);
    return () => clearInterval(timer);
  }, []);
  const [isAgain, setAgain] = useState(false);
  const { screen, geometry } = setUp;
  const isOver = screen && !isAgain;
  const { value: access, error } = useLoaded<PhoneAccess>(
    isOver ? undefined : `/api/rigs/${session.rigName}/phone`,
    checks,
  );
  if (isOver) {
    return (
      <>
        <Notice id="step-note" tone="good">
          Measured. The rig can play puzzles on a phone that lies here.
        </Notice>
        <Facts
          of={{
            'Touch height': `Z ${geometry!.tool.touchZMm} mm`,
            'Level within': `${screen.unevenMm.toFixed(1)} mm`,
            'A tap lasts': `${screen.contactMs} ms`,
          }}
        />
        <button onClick={() => setAgain(true)}>Measure again</button>
      </>
    );
  }
  if (!access) return <Notice tone={error ? 'bad' : 'busy'}>{error ?? 'Asking for a link…'}</Notice>;
  if (access.isListening) return <Measuring {...props} onMeasured={() => setAgain(false)} />;
  return <Invitation {...props} access={access} />;
}

export const phone: Step = {
  name: 'phone',
  title: 'Phone',
  needsHoming: true,
  takesPointing: true,
  canFinish: true,
  appliesTo: ({ geometry }) => geometry?.tool.type === 'stylus',
  isDone: ({ setUp }) => !!setUp.screen,
  View: PhoneView,
};

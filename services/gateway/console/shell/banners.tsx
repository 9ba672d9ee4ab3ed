import type { ComponentChildren } from 'preact';
import { narrateDisk } from '../../../../contracts/lab/disk.ts';
import { headlineOf } from '../../../../contracts/lab/faults.ts';
import type { Disk } from '../../../../contracts/lab/health.ts';
import { Icon, type IconName } from '../../../../lib/console/icons.tsx';
import type { Question } from '../../../../lib/console/lab/consent.ts';
import { titleOf } from '../../../../lib/console/lab/kinds.ts';
import { explain, remedyIn } from '../../../../lib/console/lab/remedies.ts';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { CancelButton } from '../../../../lib/console/parts.tsx';
import { YourTurn } from '../queue/turn.tsx';

interface Props {
  icon: IconName;
  title: string;
  detail?: string;
  children?: ComponentChildren;
}

const Banner = ({ icon, title, detail, children }: Props) => (
  <div class="banner">
    <Icon name={icon} />
    <p>
      <strong>{title}</strong> <span>{detail}</span>
    </p>
    {children}
  </div>
);

function Condition({ session: { connection, rig, rigName, trouble, act } }: { session: Session }) {
  if (connection === 'lost') {
    const detail = 'The gateway cannot be reached, so Stop cannot reach the rig. Trying again…';
    return <Banner icon="offline" title="Connection lost." detail={detail} />;
  }
  const reset = <button onClick={() => void act('reset')}>Reset</button>;
  if (rig?.pendingStop?.error) {
    return (
      <Banner icon="warning" title="The stop is not confirmed." detail={explain(rig.pendingStop.error)}>
        {reset}
      </Banner>
    );
  }
  if (rig?.pendingStop) return <Banner icon="clock" title="Stopping…" detail="The machine may still be moving." />;
  if (rig?.state === 'stopped') {
    return (
      <Banner icon="stop" title="Stopped" detail={`because ${rig.detail}. Nothing moves until a reset.`}>
        {reset}
      </Banner>
    );
  }
  if (rig?.isInUse) return <Banner icon="warning" title="The printer is in use." detail={rig.detail} />;
  if (rig?.state === 'offline') return <Banner icon="offline" title="The rig is offline." detail={rig.detail} />;
  if (trouble) return <Banner icon="warning" title="The lab is not ready." detail={trouble} />;
  if (rigName && !rig) return <Banner icon="offline" title="The rig is offline." detail="Its bridge is not running." />;
  return null;
}

const GiveUp = ({ question: { job, answer } }: { question: Question }) => (
  <div class="banner calm question" role="group" aria-label="Give up the paused game">
    <Icon name="pause" />
    <p>
      <strong>A game of {titleOf(job.game)} is paused.</strong> A new one ends it for good.
    </p>
    <div class="controls">
      <button onClick={() => answer(true)}>Give it up</button>
      <CancelButton onClick={() => answer(false)}>Keep it</CancelButton>
    </div>
  </div>
);

const LowDisk = ({ disk }: { disk: Disk }) => (
  <div id="disk" class={disk.state === 'full' ? 'banner' : 'banner calm'}>
    <Icon name="warning" />
    <p>{explain({ code: 'disk-full', message: narrateDisk(disk), remedy: [{ action: 'prune' }] })}</p>
  </div>
);

/** Those of the chosen rig and of the whole lab. Monitor lists them all. */
function Faults({ session: { connection, lab, rig, rigName, refusal } }: { session: Session }) {
  // A rig that is offline has a banner already, and so has a calibration that this page has just asked for.
  const isTold = (part: string, message: string) =>
    (part === 'gantry' && rig?.state === 'offline') || message === refusal?.message;
  const faults = connection === 'live' ? (lab?.faults ?? []) : [];
  return (
    <div id="faults" role="alert">
      {faults
        .filter(({ part, message, rig = rigName }) => (rig === rigName || !rigName) && !isTold(part, message))
        .map((fault) => (
          <Banner icon="warning" title={headlineOf(fault)} detail={fault.message} />
        ))}
    </div>
  );
}

function Refused({ session: { refusal, rig, act, dismissRefusal } }: { session: Session }) {
  // A stop that failed has a banner already.
  if (!refusal || refusal.message === rig?.pendingStop?.error?.message) return null;
  const tool = remedyIn(refusal, 'fit')?.of;
  return (
    <Banner icon="warning" title={explain(refusal)}>
      {tool && <button onClick={() => void act('teach', { what: 'fitted', tool })}>The {tool} tool is on</button>}
      <button class="bare" aria-label="Dismiss" onClick={dismissRefusal}>
        <Icon name="close" />
      </button>
    </Banner>
  );
}

/** What keeps the rig from playing, and what it has just refused. */
export const Banners = ({ session }: { session: Session }) => (
  <>
    <div id="alert" role="alert">
      <Condition session={session} />
      {session.lab?.disk && session.lab.disk.state !== 'ok' && <LowDisk disk={session.lab.disk} />}
      {session.question && <GiveUp question={session.question} />}
      <YourTurn session={session} />
      <Refused session={session} />
    </div>
    <Faults session={session} />
  </>
);

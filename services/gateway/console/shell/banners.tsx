import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from '../icons.tsx';
import type { Session } from '../session.ts';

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
  if (rig?.state === 'stopped') {
    return (
      <Banner icon="stop" title="Stopped" detail={`because ${rig.detail}. Nothing moves until a reset.`}>
        <button onClick={() => void act('reset')}>Reset</button>
      </Banner>
    );
  }
  if (rig?.state === 'offline') return <Banner icon="offline" title="The rig is offline." detail={rig.detail} />;
  if (trouble) return <Banner icon="warning" title="The lab is not ready." detail={trouble} />;
  if (rigName && !rig) return <Banner icon="offline" title="The rig is offline." detail="Its bridge is not running." />;
  return null;
}

/** What keeps the rig from playing, and what it has just refused. */
export const Banners = ({ session }: { session: Session }) => (
  <div id="alert" role="alert">
    <Condition session={session} />
    {session.refusal && (
      <Banner icon="warning" title={session.refusal}>
        <button class="bare" aria-label="Dismiss" onClick={session.dismissRefusal}>
          <Icon name="close" />
        </button>
      </Banner>
    )}
  </div>
);

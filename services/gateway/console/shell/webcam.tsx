import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../../contracts/messages/failure.ts';
import { Icon } from '../../../../lib/console/icons.tsx';
import type { Session } from '../../../../lib/console/lab/session.ts';
import { sendCamera } from './send-camera.ts';

/** Part of the shell, so that the camera stays on, and says so, whichever page and rig are shown. */
export function Webcam({ session: { rig } }: { session: Session }) {
  const [lentTo, lend] = useState<string>();
  const [failure, setFailure] = useState('');
  useEffect(() => {
    if (!lentTo) return;
    const lending = new AbortController();
    setFailure('');
    sendCamera(lentTo, lending.signal).catch((error: unknown) => {
      if (lending.signal.aborted) return;
      setFailure(messageOf(error));
      lend(undefined);
    });
    return () => lending.abort();
  }, [lentTo]);

  if (!lentTo && rig?.camera !== 'browser') return null;
  return (
    <div id="webcam" class="banner calm">
      <Icon name={failure ? 'warning' : 'camera'} />
      <p role="status">
        {lentTo
          ? `This device is the camera of rig ${lentTo}.`
          : failure || "This rig sees through a browser's camera."}
      </p>
      <button class={lentTo ? 'small' : 'small primary'} onClick={() => lend(lentTo ? undefined : rig?.rig)}>
        {lentTo ? 'Turn the camera off' : 'Use this camera'}
      </button>
    </div>
  );
}

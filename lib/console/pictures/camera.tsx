import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../../contracts/messages/failure.ts';
import { keepSocket } from '../lab/api.ts';
import { explain } from '../lab/remedies.ts';
import { Veil } from './picture.tsx';

function useIsVisible(): boolean {
  const [isVisible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const update = () => setVisible(!document.hidden);
    document.addEventListener('visibilitychange', update);
    return () => document.removeEventListener('visibilitychange', update);
  }, []);
  return isVisible;
}

/** Pictures flow only while the page can be seen. A veil covers one that may be out of date. */
export function Camera({ rig, children }: { rig: string | undefined; children?: ComponentChildren }) {
  const image = useRef<HTMLImageElement>(null);
  const [note, setNote] = useState('Waiting for the camera…');
  const isVisible = useIsVisible();
  useEffect(() => {
    if (!rig || !isVisible) return;
    const shown = image.current!;
    let waiting: Blob | undefined;
    // A picture that is still loading is not replaced, or a slow device would never show one.
    function showWaiting(): void {
      if (!waiting || !shown.complete) return;
      URL.revokeObjectURL(shown.src);
      shown.src = URL.createObjectURL(waiting);
      waiting = undefined;
      setNote('');
    }
    shown.onload = shown.onerror = showWaiting;
    return keepSocket(
      `/api/rigs/${rig}/live`,
      (data) => {
        waiting = typeof data === 'string' ? undefined : data;
        if (typeof data !== 'string') showWaiting();
        else setNote(`No live picture. ${explain((JSON.parse(data) as { error: Problem }).error)}`);
      },
      (isOpen) => isOpen || setNote('No live picture. Trying again…'),
    );
  }, [rig, isVisible]);
  useEffect(() => {
    const shown = image.current!;
    return () => shown.complete && URL.revokeObjectURL(shown.src);
  }, []);
  return (
    <section class="camera" aria-label="Live camera">
      <img id="camera" ref={image} alt="The table, as the rig's camera sees it" />
      {children}
      {note && <Veil>{note}</Veil>}
    </section>
  );
}

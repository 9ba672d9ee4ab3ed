import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../contracts/failure.ts';
import type { Point } from '../../../contracts/geometry.ts';
import type { PictureSize } from '../../../contracts/scene.ts';
import { pause, request } from './api.ts';
import { Icon } from './icons.tsx';
import { Label } from './label.tsx';
import './camera.css';

const FRAME_MS = 160;
const RETRY_MS = 1000;

/** Asks for each picture after the last has arrived, so a slow link lowers the rate instead of adding delay. */
async function showFrames(rig: string, image: HTMLImageElement, setNote: (note: string) => void, signal: AbortSignal) {
  while (!signal.aborted) {
    const soonest = pause(FRAME_MS);
    try {
      if (!document.hidden) {
        const picture = await (await request(`/api/rigs/${rig}/camera.jpg`)).blob();
        const shown = image.src;
        image.src = URL.createObjectURL(picture);
        URL.revokeObjectURL(shown);
        setNote('');
      }
    } catch (error) {
      setNote(`No live picture. ${messageOf(error)}`);
      await pause(RETRY_MS);
    }
    await soonest;
  }
  URL.revokeObjectURL(image.src);
}

export function Camera({ rig, children }: { rig: string | undefined; children?: ComponentChildren }) {
  const image = useRef<HTMLImageElement>(null);
  const [note, setNote] = useState('Waiting for the camera…');
  useEffect(() => {
    const showing = new AbortController();
    if (rig) void showFrames(rig, image.current!, setNote, showing.signal);
    return () => showing.abort();
  }, [rig]);
  return (
    <section class="camera" aria-label="Live camera">
      <img id="camera" ref={image} alt="The table, as the rig's camera sees it" />
      {children}
      {note && (
        <p>
          <Icon name="camera" />
          {note}
        </p>
      )}
    </section>
  );
}

interface PointerProps {
  picture: PictureSize;
  onTap?: (pixel: Point) => void;
  children: ComponentChildren;
}

/** A layer over the live picture, which is drawn and clicked in the pixels of the camera's full frame. */
export function Pointer({ picture, onTap, children }: PointerProps) {
  return (
    <svg
      id="pointer"
      aria-hidden="true"
      class={onTap ? 'layer tappable' : 'layer'}
      viewBox={`0 0 ${picture.widthPx} ${picture.heightPx}`}
      onClick={({ clientX, clientY, currentTarget }) => {
        const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()!.inverse());
        onTap?.([x, y]);
      }}
    >
      {children}
    </svg>
  );
}

export function Ring({ at, radiusPx, label }: { at: Point; radiusPx: number; label?: string }) {
  return (
    <g class="ring" transform={`translate(${at.join()}) scale(${radiusPx})`}>
      <circle r="1" />
      <circle r="1" />
      {label && (
        <Label y={-1.9} size={1.2}>
          {label}
        </Label>
      )}
    </g>
  );
}

// Pictures, and what is drawn over them. Coordinates are the pixels of the full frame.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Point } from '../../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../../contracts/pictures/frame.ts';
import { Icon } from '../icons.tsx';
import './picture.css';

/** A size for marks that looks alike on pictures of any resolution. */
export const unitOf = ({ widthPx, heightPx }: PictureSize): number => Math.max(widthPx, heightPx) / 100;

export const Veil = ({ children }: { children: ComponentChildren }) => (
  <p class="veil">
    <Icon name="camera" />
    {children}
  </p>
);

export function Picture({ src, alt, children }: { src: string; alt: string; children?: ComponentChildren }) {
  const [broken, setBroken] = useState<string>();
  return (
    <div class="picture">
      <img src={src} alt={alt} onError={() => setBroken(src)} />
      {broken === src ? <Veil>This picture cannot be shown.</Veil> : children}
    </div>
  );
}

interface PointerProps {
  picture: PictureSize;
  onTap?: (pixel: Point) => void;
  children: ComponentChildren;
}

/** A layer over a picture. Whatever a click on it does must also have a button, for the keyboard. */
export function Pointer({ picture, onTap, children }: PointerProps) {
  return (
    <svg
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

interface LabelProps {
  x?: number;
  y?: number;
  size: number;
  class?: string;
  children: string | number;
}

/** Centred text in a drawing. It is set large and scaled, because browsers misplace a font of less than a pixel. */
export const Label = ({ x = 0, y = 0, size, ...text }: LabelProps) => (
  <text {...text} transform={`translate(${x} ${y}) scale(${size / 20})`} font-size="20" text-anchor="middle" y="7" />
);

/** Marks something that the camera found, unless its class says otherwise. */
export const Dot = ({ at: [x, y], radiusPx, class: kind = 'spot' }: Omit<TagProps, 'children'>) => (
  <circle class={kind} cx={x} cy={y} r={radiusPx} />
);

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

/** A line with a dark edge, which shows on any background. */
export const Trace = ({ points, class: kind }: { points: Point[]; class: string }) => (
  <g class={`trace ${kind}`}>
    <polyline points={points.join(' ')} />
    <polyline points={points.join(' ')} />
  </g>
);

export const Outline = ({ corners }: { corners: Point[] }) => (
  <Trace class="found" points={[...corners, corners[0]!]} />
);

interface TagProps {
  at: Point;
  radiusPx: number;
  class?: string;
  children: string | number;
}

export const Tag = ({ at, radiusPx, class: kind = '', children }: TagProps) => (
  <g class={`tag ${kind}`} transform={`translate(${at.join()}) scale(${radiusPx})`}>
    <circle r="1" />
    <Label size={1.15}>{children}</Label>
  </g>
);

import type { ComponentChildren } from 'preact';
import type { Point } from '../../../../contracts/messages/geometry.ts';
import type { PictureSize } from '../../../../contracts/pictures/frame.ts';

interface Props {
  src: string;
  alt: string;
  picture: PictureSize;
  /** The pixels that must be in it. */
  around: Point[];
  marginPx: number;
  children?: ComponentChildren;
}

/** A part of a picture, enlarged. */
export function CloseUp({ src, alt, picture, around, marginPx, children }: Props) {
  const [x, y] = [0, 1].map((axis) => {
    const values = around.map((point) => point[axis]!);
    return { from: Math.min(...values) - marginPx, size: Math.max(...values) - Math.min(...values) + 2 * marginPx };
  }) as [Span, Span];
  return (
    <svg class="close-up" role="img" aria-label={alt} viewBox={`${x.from} ${y.from} ${x.size} ${y.size}`}>
      <image href={src} width={picture.widthPx} height={picture.heightPx} />
      {children}
    </svg>
  );
}

interface Span {
  from: number;
  size: number;
}

import type { ComponentChildren } from 'preact';
import type { Colour } from '../../rules/board.ts';

interface Props {
  title: string;
  detail?: string;
  colour?: Colour;
  tone?: string;
  children?: ComponentChildren;
}

export const TurnBanner = ({ title, detail, colour, tone, children }: Props) => (
  <div id="turn" data-tone={tone}>
    <div role="status">
      <h2>
        {colour && <i class={`disc ${colour}`} role="img" aria-label={colour} />}
        {title}
      </h2>
      <p>{detail}</p>
    </div>
    {children}
  </div>
);

// The building blocks that pages share. Their looks are in style.css.
import type { ComponentChildren } from 'preact';
import { useEffect, useId, useRef } from 'preact/hooks';
import type { Problem } from '../../contracts/messages/failure.ts';
import { Icon, type IconName } from './icons.tsx';
import { explain } from './lab/remedies.ts';
import type { Session } from './lab/session.ts';

interface CardProps {
  title: string;
  class?: string;
  /** Links or small buttons, opposite the title. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, class: kind = '', actions, children }: CardProps) {
  const id = useId();
  return (
    <section class={`card ${kind}`} aria-labelledby={id}>
      <div class="heading">
        <h2 id={id}>{title}</h2>
        {actions && <div class="controls">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** Each tone has a sign of its own, so that none is told by its colour alone. */
const SIGNS = { good: 'check', bad: 'warning', attention: 'warning', busy: 'clock', plain: 'info' } as const;
export type Tone = keyof typeof SIGNS;

interface ToneProps {
  id?: string;
  tone?: Tone;
  icon?: IconName;
  children: ComponentChildren;
}

export const Badge = ({ id, tone = 'plain', icon = SIGNS[tone], children }: ToneProps) => (
  <span id={id} class="badge" data-tone={tone}>
    <Icon name={icon} />
    {children}
  </span>
);

/** A sentence about how things stand, which screen readers announce when it changes. */
export const Notice = ({ id, tone = 'plain', icon = SIGNS[tone], children }: ToneProps) => (
  <div id={id} class="notice" role="status" data-tone={tone}>
    <Icon name={icon} />
    <div>{children}</div>
  </div>
);

/** Stands where there is nothing to show yet, and says how to get something there. */
export const Empty = ({ icon = 'info', children }: { icon?: IconName; children: ComponentChildren }) => (
  <div class="empty">
    <Icon name={icon} />
    <p>{children}</p>
  </div>
);

/** A failure, with its remedy. */
export const Trouble = ({ problem }: { problem: Problem | undefined }) =>
  problem ? <Notice tone="bad">{explain(problem)}</Notice> : null;

/** Stands in for something that has yet to be loaded, or cannot be. */
export const Loading = ({ what, error }: { what: string; error?: string }) =>
  error ? (
    <Notice tone="bad">
      The {what} cannot be loaded. {error}
    </Notice>
  ) : (
    <Empty icon="clock">Loading the {what}…</Empty>
  );

/** Those that have no value are left out. */
export const Facts = ({ of }: { of: Record<string, ComponentChildren> }) => (
  <dl class="facts">
    {Object.entries(of).map(
      ([name, fact]) =>
        !!fact && (
          <>
            <dt>{name}</dt>
            <dd>{fact}</dd>
          </>
        ),
    )}
  </dl>
);

type Turning = false | (() => void);

export const Pager = ({ back, onBack, onOlder }: { back: string; onBack: Turning; onOlder: Turning }) =>
  (onBack || onOlder) &&
  Object.entries({ [back]: onBack, Older: onOlder }).map(([label, turn]) => (
    <button class="small" disabled={!turn} onClick={turn || undefined}>
      {label}
    </button>
  ));

interface RigButtonProps {
  session: Session;
  isMain?: boolean;
  disabled?: boolean;
  onClick: () => unknown;
  children: ComponentChildren;
}

/** It asks something of the rig, and so is off until the rig is ready. */
export const RigButton = ({ session, isMain, disabled, ...button }: RigButtonProps) => (
  <button {...button} class={isMain ? 'primary' : undefined} disabled={disabled || !session.isReady} />
);

/** The way out of a question. It takes the focus, so that a second press of Enter does no harm. */
export function CancelButton({ onClick, children = 'Cancel' }: { onClick: () => void; children?: string }) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => button.current!.focus({ preventScroll: true }), []);
  return (
    <button ref={button} onClick={onClick}>
      {children}
    </button>
  );
}

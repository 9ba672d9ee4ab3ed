// The building blocks that pages share. Their looks are in style.css.
import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { capitalised } from '../../contracts/jobs/narration.ts';
import { Icon, type IconName } from './icons.tsx';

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

interface ChoiceProps<T> {
  legend: string;
  options: readonly T[];
  value: T;
  onChange: (value: T) => void;
  label?: (value: T) => string;
  note?: string;
}

export function Choice<T extends string | number | boolean>(props: ChoiceProps<T>) {
  const { legend, options, value, onChange, note, label = (option) => capitalised(String(option)) } = props;
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      <div>
        {options.map((option) => (
          <label>
            <input type="radio" name={legend} checked={option === value} onChange={() => onChange(option)} />
            {label(option)}
          </label>
        ))}
      </div>
      {note && <small>{note}</small>}
    </fieldset>
  );
}

interface PhotoPickerProps {
  label: string;
  onPick: (photo: File) => void;
}

/** The input covers the whole area, so that the browser itself takes a dropped file. */
export const PhotoPicker = ({ label, onPick }: PhotoPickerProps) => (
  <label class="photo-picker">
    <Icon name="upload" />
    {label}
    <input
      type="file"
      accept="image/*,.heic,.heif"
      onChange={({ currentTarget }) => {
        const photo = currentTarget.files?.[0];
        if (photo) onPick(photo);
        // Otherwise the same file could not be tried again.
        currentTarget.value = '';
      }}
    />
  </label>
);

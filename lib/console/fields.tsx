// The controls of forms and filters. Their looks are in style.css.
import type { ComponentChildren, InputHTMLAttributes } from 'preact';
import { useId } from 'preact/hooks';
import { capitalised } from '../../contracts/jobs/narration.ts';
import { Icon } from './icons.tsx';

interface FieldProps<T> {
  label: string;
  note?: string;
  value: T;
  onChange: (value: T) => void;
}

interface OptionsProps<T> extends FieldProps<T> {
  /** For a list, the words of a first option whose value is empty. */
  any?: string;
  options: readonly T[];
  wordsFor?: (option: T) => string;
}

export function Choice<T extends string | number | boolean>(props: OptionsProps<T>) {
  const { label, options, value, onChange, note, wordsFor = (option) => capitalised(String(option)) } = props;
  const group = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div>
        {options.map((option) => (
          <label>
            <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
            {wordsFor(option)}
          </label>
        ))}
      </div>
      {note && <small>{note}</small>}
    </fieldset>
  );
}

export const Select = ({ label, value, onChange, options, any, wordsFor = String }: OptionsProps<string>) => (
  <label class="field">
    <span>{label}</span>
    <select value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
      {any && <option value="">{any}</option>}
      {options.map((option) => (
        <option value={option}>{wordsFor(option)}</option>
      ))}
    </select>
  </label>
);

/** A filter that was kept from earlier must show, even if its choice is no longer on offer. */
export const withChosen = (options: string[], chosen: string): string[] =>
  !chosen || options.includes(chosen) ? options : [...options, chosen];

/** The props for options that are listed with their words. */
export const worded = <T extends string>(words: Record<T, string>) => ({
  options: Object.keys(words) as T[],
  wordsFor: (option: string) => words[option as T],
});

type InputProps = FieldProps<string> & Omit<InputHTMLAttributes, keyof FieldProps<string>>;

export const Input = ({ label, note, onChange, ...input }: InputProps) => (
  <label class="field">
    <span>{label}</span>
    <input {...(input as object)} onInput={({ currentTarget }) => onChange(currentTarget.value)} />
    {note && <small class="quiet">{note}</small>}
  </label>
);

interface FormProps {
  class?: string;
  'aria-label': string;
  onSubmit: () => unknown;
  children: ComponentChildren;
}

export const Form = ({ onSubmit, ...form }: FormProps) => (
  <form
    {...form}
    onSubmit={(event) => {
      event.preventDefault();
      onSubmit();
    }}
  />
);

/** The input covers the whole area, so that the browser itself takes a dropped file. */
export const PhotoPicker = ({ label, onPick }: { label: string; onPick: (photo: File) => void }) => (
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

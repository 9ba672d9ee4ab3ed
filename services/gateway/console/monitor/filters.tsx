import type { ComponentChildren } from 'preact';
import './filters.css';

export const Filters = ({ children }: { children: ComponentChildren }) => <div class="filters">{children}</div>;

interface FieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** `options` are pairs of a value and its words. */
export const Select = ({
  label,
  value,
  onChange,
  options,
}: FieldProps & { options: (readonly [string, string])[] }) => (
  <label class="field">
    <span>{label}</span>
    <select value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
      {options.map(([option, words]) => (
        <option value={option}>{words}</option>
      ))}
    </select>
  </label>
);

export const Search = ({ label, value, onChange }: FieldProps) => (
  <label class="field">
    <span>{label}</span>
    <input type="search" maxLength={200} value={value} onInput={({ currentTarget }) => onChange(currentTarget.value)} />
  </label>
);

/** Those that are empty are left out. */
export const queryOf = (fields: Record<string, string | number | undefined>): string =>
  new URLSearchParams(
    Object.entries(fields).flatMap(([key, value]) => (value ? [[key, String(value)]] : [])),
  ).toString();

// A form from the JSON Schema of a game's settings. A field that is left alone is not sent, and so keeps its default.
import { useState } from 'preact/hooks';
import { capitalised } from '../../../../contracts/jobs/narration.ts';
import { Choice, Input } from '../../../../lib/console/fields.tsx';

type Option = string | number | boolean;

export interface Schema {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: Option[];
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Schema>;
}

interface Props<Value> {
  schema: Schema;
  value: Value;
  onChange: (value: Value) => void;
}

const labelOf = (name: string) => capitalised(name.replaceAll(/[-_]|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase());

const wordsFor = (option: Option) => (option === true ? 'Yes' : option === false ? 'No' : capitalised(String(option)));

const print = (value: unknown = '') => (typeof value === 'string' ? value : JSON.stringify(value));

/** Whatever is not plain text is typed as JSON. What does not parse is sent as it is, for the gateway to refuse. */
function parse(text: string, { type }: Schema): unknown {
  if (text === '') return undefined;
  try {
    return type === 'string' ? text : type === 'number' ? Number(text) : JSON.parse(text);
  } catch {
    return text;
  }
}

function Field({ name, schema, value, onChange }: Props<unknown> & { name: string }) {
  const { type, title = labelOf(name), description: note, default: usual } = schema;
  const [text, setText] = useState(print(value));
  if (schema.properties) return <Settings schema={schema} value={value ?? usual ?? {}} onChange={onChange} />;
  const options = type === 'boolean' ? [true, false] : schema.enum;
  const chosen = (value ?? usual) as Option;
  if (options) return <Choice label={title} {...{ note, options, wordsFor, onChange }} value={chosen} />;

  function onType(typed: string): void {
    setText(typed);
    onChange(parse(typed, schema));
  }
  const range = { type: 'number', min: schema.minimum, max: schema.maximum, step: type === 'number' ? 'any' : 1 };
  const limits = type === 'number' || type === 'integer' ? range : {};
  return <Input label={title} note={note} {...limits} placeholder={print(usual)} value={text} onChange={onType} />;
}

export const Settings = ({ schema: { properties = {} }, value, onChange }: Props<object>) => (
  <>
    {Object.entries(properties).map(([name, schema]) => (
      <Field
        key={name}
        name={name}
        schema={schema}
        value={(value as Record<string, unknown>)[name]}
        onChange={(own) => onChange({ ...value, [name]: own })}
      />
    ))}
  </>
);

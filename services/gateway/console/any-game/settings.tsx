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

/** Whatever is not plain text is typed as JSON. What does not parse is sent as it is, for the gateway to refuse. */
function parse(text: string, { type }: Schema): unknown {
  if (text === '') return undefined;
  try {
    return type === 'string' ? text : JSON.parse(text);
  } catch {
    return text;
  }
}

function Field({ name, schema, value, onChange }: Props<unknown> & { name: string }) {
  const { type, title = labelOf(name), description, default: usual } = schema;
  const [text, setText] = useState(
    value === undefined ? '' : type === 'string' ? (value as string) : JSON.stringify(value),
  );
  const options = type === 'boolean' ? [true, false] : schema.enum;
  if (schema.properties) return <Settings schema={schema} value={value ?? usual ?? {}} onChange={onChange} />;
  if (options) {
    const chosen = (value ?? usual) as Option;
    return (
      <Choice
        label={title}
        note={description}
        options={options}
        wordsFor={wordsFor}
        value={chosen}
        onChange={onChange}
      />
    );
  }
  const isNumber = type === 'number' || type === 'integer';
  return (
    <div>
      <Input
        label={title}
        {...(isNumber && {
          type: 'number',
          min: schema.minimum,
          max: schema.maximum,
          step: type === 'number' ? 'any' : 1,
        })}
        placeholder={typeof usual === 'string' ? usual : JSON.stringify(usual)}
        value={text}
        onChange={(typed) => {
          setText(typed);
          onChange(isNumber && typed ? Number(typed) : parse(typed, schema));
        }}
      />
      {description && <small class="quiet">{description}</small>}
    </div>
  );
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

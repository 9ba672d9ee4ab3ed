// JSON schemas, in the few words that fit a table's cell.

export interface Schema {
  type?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  prefixItems?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

export const code = (text: unknown): string => `\`${typeof text === 'string' ? text : JSON.stringify(text)}\``;

export const variantsOf = (schema: Schema): Schema[] => (schema.anyOf ?? schema.oneOf)?.flatMap(variantsOf) ?? [schema];

/** Of all its variants. One that may be left out ends in a question mark. */
export function fieldsOf(schema: Schema = {}): string[] {
  const variants = variantsOf(schema);
  const names = new Set(variants.flatMap(({ properties = {} }) => Object.keys(properties)));
  return [...names].map((name) => (variants.every(({ required }) => required?.includes(name)) ? name : `${name}?`));
}

export const listed = (names: string[]): string => names.map(code).join(', ');

export function valuesOf(schema: Schema): string {
  const values = variantsOf(schema).flatMap((one) => {
    const choices = one.const === undefined ? one.enum : [one.const];
    return choices?.map(code) ?? (one.prefixItems ? `list of ${one.prefixItems.length}` : (NAMES[one.type!] ?? []));
  });
  return [...new Set(values)].join(', ');
}

const NAMES: Record<string, string> = {
  number: 'number',
  integer: 'integer',
  string: 'text',
  boolean: 'true, false',
  array: 'list',
};

export const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

// JSON Schemas as pydantic classes. They state shapes and not limits, which the lab checks and a later one may widen.
import { type Schema, variantsOf } from '../docs/schemas.ts';

/** Python's keywords, the built-in types that annotations use, and what every model has already. */
const TAKEN = new Set(
  `and as assert async await break class continue def del elif else except finally for from global if import in is lambda
   nonlocal not or pass raise return try while with yield bool dict float int list str tuple copy json schema validate`.split(
    /\s+/,
  ),
);

const SCALARS: Record<string, string> = {
  string: 'str',
  integer: 'int',
  number: 'float',
  boolean: 'bool',
  null: 'None',
};

export const pascalCase = (text: string): string =>
  text.replaceAll(/(?:^|[^A-Za-z0-9]+)([A-Za-z0-9])/g, (_, letter: string) => letter.toUpperCase());

const snakeCase = (name: string) => name.replaceAll(/(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]/g, '_').toLowerCase();

/** As `Model` in the package works it out. */
const onTheWire = (field: string) => field.replaceAll(/_(.?)/g, (_, letter: string) => letter.toUpperCase());

const literal = (value: unknown) => (typeof value === 'boolean' ? pascalCase(String(value)) : JSON.stringify(value));

const docstring = (text: string) => `    """${text.replaceAll(/["\\]/g, '\\$&')}"""`;

/** Schemas that differ only in their words make one class. */
const shapeOf = ({ properties, required }: Schema) =>
  JSON.stringify([properties, required], (key, value: unknown) =>
    key === 'description' && typeof value === 'string' ? undefined : value,
  );

export class PydanticModule {
  /** Each comes after those that it uses. */
  readonly classes: string[] = [];
  readonly names: string[] = [];
  private readonly byShape = new Map<string, string>();
  private readonly chosenNames = new Map<string, string>();

  /** An object of this shape gets this name wherever it turns up, in place of one made from its path. */
  choose(name: string, schema: Schema): void {
    if (!this.chosenNames.has(shapeOf(schema))) this.chosenNames.set(shapeOf(schema), name);
  }

  /** Makes sure that `name` is the class of this object. */
  add(name: string, schema: Schema): void {
    const type = this.typeOf(schema, name);
    if (type === name) return;
    this.names.push(name);
    this.classes.push(`${name} = ${type}`);
  }

  private typeOf(schema: Schema, name: string): string {
    const variants = variantsOf(schema);
    if (variants.length > 1) {
      const tagOf = ({ properties }: Schema) => properties?.type?.const as string | undefined;
      const types = variants.map((one, at) =>
        this.typeOf(one, name + pascalCase(tagOf(one) ?? (at ? `${at + 1}` : ''))),
      );
      return [...new Set(types)].join(' | ');
    }
    const { type = '', properties = {}, additionalProperties: values, items, prefixItems } = variants[0]!;
    if (schema.const !== undefined) return `Literal[${literal(schema.const)}]`;
    // A later release may add to the choices.
    if (schema.enum && type === 'string') return `Literal[${schema.enum.map(literal).join(', ')}] | str`;
    if (schema.enum?.every(Number.isInteger)) return 'int';
    if (prefixItems) return `tuple[${prefixItems.map((item) => this.typeOf(item, name)).join(', ')}]`;
    if (type === 'array') return `list[${this.typeOf(items ?? {}, `${name}Item`)}]`;
    if (type !== 'object') return SCALARS[type] ?? 'Any';
    if (Object.keys(properties).length > 0) return this.classOf(variants[0]!, name);
    return `dict[str, ${typeof values === 'object' ? this.typeOf(values, `${name}Value`) : 'Any'}]`;
  }

  private classOf(schema: Schema, byPath: string): string {
    const shape = shapeOf(schema);
    const known = this.byShape.get(shape);
    if (known) return known;
    const isReserved = (name: string) => this.names.includes(name) || [...this.chosenNames.values()].includes(name);
    let name = this.chosenNames.get(shape);
    for (let number = 1; !name; number++)
      name = [`${byPath}${number > 1 ? number : ''}`].find((one) => !isReserved(one));
    this.byShape.set(shape, name);
    this.names.push(name);
    const fields = Object.entries(schema.properties!).flatMap(([key, field]) =>
      this.linesOf(key, field, name, !!schema.required?.includes(key)),
    );
    const about = schema.description ? [docstring(schema.description)] : [];
    this.classes.push([`class ${name}(Model):`, ...about, ...fields].join('\n'));
    return name;
  }

  private linesOf(key: string, schema: Schema, owner: string, isRequired: boolean): string[] {
    const field = snakeCase(key) + (TAKEN.has(key) ? '_' : '');
    const type = this.typeOf(schema, owner + pascalCase(key));
    const annotation = isRequired || /(^Any|None)$/.test(type) ? type : `${type} | None`;
    const alias = `validation_alias=${literal(key)}, serialization_alias=${literal(key)}`;
    const usual = isRequired ? '' : ' = None';
    const value = onTheWire(field) === key ? usual : ` = Field(${isRequired ? '' : 'default=None, '}${alias})`;
    return [`    ${field}: ${annotation}${value}`, ...(schema.description ? [docstring(schema.description)] : [])];
  }
}

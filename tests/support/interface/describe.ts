// Each part of the interface as `{ name: { takes, gives } }`, in JSON schemas that are cut down to their structure.

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, change(v)]));
const nonEmpty = (list) => (list?.length > 0 ? list : undefined);
const isSchema = (value) => typeof value === 'object';

const KEPT = /^(type|enum|pattern|format|multipleOf|(exclusiveM|m)(in|ax)imum|m(in|ax)(Length|Items))$/;
const IGNORED = /^(description|title|examples|default|readOnly|additionalItems|\$schema)$/;

/** Spells the dialects of AsyncAPI and OpenAPI alike. A keyword that it does not know would go unchecked, so it throws. */
export function structureOf(schema) {
  const { const: only, anyOf, oneOf, properties, required, items, prefixItems, ...more } = schema;
  const { additionalProperties: others, propertyNames, ...rest } = more;
  if (Array.isArray(schema.type)) return { anyOf: schema.type.map((type) => structureOf({ ...schema, type })) };
  const unknown = Object.keys(rest).find((key) => !KEPT.test(key) && !IGNORED.test(key));
  if (unknown) throw new Error(`The keyword ${unknown} cannot be compared.`);
  const structure = {
    // A safe integer's bounds are on every integer.
    ...Object.fromEntries(
      Object.entries(rest).filter(([key, value]) => KEPT.test(key) && Math.abs(value) !== Number.MAX_SAFE_INTEGER),
    ),
    ...(only !== undefined && { enum: [only] }),
    anyOf: (anyOf ?? oneOf)?.map(structureOf),
    properties: properties && mapValues(properties, structureOf),
    required: nonEmpty(required),
    defaulted: nonEmpty(Object.keys(properties ?? {}).filter((name) => 'default' in properties[name])),
    strict: others === false || undefined,
    keys: propertyNames && structureOf(propertyNames),
    values: isSchema(others) ? structureOf(others) : undefined,
    prefixItems: (Array.isArray(items) ? items : prefixItems)?.map(structureOf),
    items: isSchema(items) && !Array.isArray(items) ? structureOf(items) : undefined,
  };
  return Object.fromEntries(Object.entries(structure).filter(([, value]) => value !== undefined));
}

/** Of `[name, schema, isRequired]`. */
const objectOf = (fields) => ({
  type: 'object',
  properties: Object.fromEntries(fields),
  required: fields.filter(([, , isRequired]) => isRequired).map(([name]) => name),
});

export function describeBus({ info, channels, operations }) {
  const channelOf = ({ channel }) => channels[channel.$ref.split('/').at(-1)];
  const payloadOf = (user) => structureOf(Object.values(channelOf(user).messages)[0].payload);
  const subjects = Object.values(operations).map((operation) => {
    const [{ address }, payload, { action, reply }] = [channelOf(operation), payloadOf(operation), operation];
    if (action === 'send') return [address, { takes: payload, ...(reply && { gives: payloadOf(reply) }) }];
    // Journals are kept for good, so what was once sent must still be taken.
    return [address, { gives: payload, ...(address.includes('.job.') && { takes: payload }) }];
  });
  const codes = { gives: { type: 'string', enum: Object.keys(info['x-error-codes']) } };
  return { 'error codes': codes, ...Object.fromEntries(subjects) };
}

export function describeRoutes({ paths }) {
  const byType = (prefix, { content = {}, required }) =>
    Object.entries(content).map(([type, { schema }]) => [`${prefix} ${type}`, schema, required]);
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { parameters = [], requestBody = {}, responses }]) => {
      const given = parameters.map(({ name, in: place, schema, required }) => [`${place} ${name}`, schema, required]);
      const answers = Object.entries(responses).flatMap(([status, response]) => byType(status, response));
      const sides = { takes: objectOf([...given, ...byType('body', requestBody)]), gives: objectOf(answers) };
      return [`${method.toUpperCase()} ${path}`, mapValues(sides, structureOf)];
    }),
  );
  return Object.fromEntries(routes);
}

/** Of a commander program. */
export function describeCommands(command, name = command.name()) {
  const flags = command.options.flatMap(({ short, long, required, optional, argChoices, mandatory }) => {
    const value = required || optional ? { type: 'string', enum: argChoices } : { type: 'boolean' };
    return [short, long].filter(Boolean).map((flag) => [flag, value, mandatory]);
  });
  const words = command.registeredArguments.map(({ required, variadic, argChoices }, at) => [
    `argument ${at + 1}`,
    { type: 'array', items: { enum: argChoices }, maxItems: variadic ? undefined : 1 },
    required,
  ]);
  const below = command.commands.flatMap((sub) =>
    [sub.name(), ...sub.aliases()].map((word) => describeCommands(sub, `${name} ${word}`)),
  );
  return Object.assign({ [name]: { takes: structureOf(objectOf([...flags, ...words])) } }, ...below);
}

// What a change to a JSON schema breaks, for a program that sends such data (`takes`) or reads it (`gives`).

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'];
/** Whether one of these has become wider or narrower cannot be told, so any change counts. */
const OTHER_DEMANDS = ['pattern', 'format', 'multipleOf'];

/** Both are `{ name: { takes, gives } }`, as `describe.ts` makes them. */
export function breaksBetween(before, now) {
  return Object.entries(before).flatMap(([name, sides]) =>
    now[name]
      ? Object.entries(sides).flatMap(([side, schema]) => breaksIn(schema, now[name][side], side, `${name} ${side}`))
      : `${name} is gone`,
  );
}

const variantsOf = (schema) => schema.anyOf?.flatMap(variantsOf) ?? [schema];

function breaksIn(before, now, side, path) {
  if (!now) return [`${path} is gone`];
  const [olds, news] = [variantsOf(before), variantsOf(now)];
  const compare = (old, next) => breaksInVariant(old, next, side, path);
  // A reader that knows of only one form meets every new one.
  if (side === 'gives' && olds.length === 1 && !before.enum) return news.flatMap((next) => compare(before, next));
  const lost = olds.flatMap((old) => news.map((next) => compare(old, next)).sort((a, b) => a.length - b.length)[0]);
  const strange = side === 'gives' ? news.filter((next) => !olds.some((old) => includesType(old, next))) : [];
  return [...lost, ...strange.map(({ type = 'anything' }) => `${path} may now be ${type}`)];
}

const includesType = ({ type: wide }, { type: narrow }) =>
  !wide || wide === narrow || (wide === 'number' && narrow === 'integer');

function breaksInVariant(before, now, side, path) {
  if (!(side === 'takes' ? includesType(now, before) : includesType(before, now))) {
    return [`${path} was ${before.type ?? 'anything'}, and is ${now.type ?? 'anything'}`];
  }
  const lostValues = now.enum ? (before.enum ?? []).filter((value) => !now.enum.includes(value)) : [];
  const fields = Object.entries(before.properties ?? {});
  const within = (old, next, step) => breaksIn(old ?? {}, next ?? {}, side, path + step);
  return [
    ...lostValues.map((value) => `${path} has lost ${JSON.stringify(value)}`),
    ...(side === 'takes' ? newDemands(before, now, path) : brokenPromises(before, now, path)),
    ...fields.flatMap(([name, schema]) => breaksIn(schema, now.properties?.[name], side, `${path}.${name}`)),
    ...(before.prefixItems ?? []).flatMap((old, at) => within(old, now.prefixItems?.[at] ?? now.items, `[${at}]`)),
    ...['items', 'values', 'keys'].flatMap((part) =>
      (before[part] ?? now[part]) ? within(before[part], now[part], ` ${part}`) : [],
    ),
  ];
}

function newDemands(before, now, path) {
  const narrowed = [
    ...LOWER_BOUNDS.filter((key) => now[key] > (before[key] ?? -Infinity)),
    ...UPPER_BOUNDS.filter((key) => now[key] < (before[key] ?? Infinity)),
    ...OTHER_DEMANDS.filter((key) => now[key] !== undefined && now[key] !== before[key]),
    ...['enum', 'strict'].filter((key) => now[key] && !before[key]),
    ...(now.prefixItems?.length > (before.prefixItems?.length ?? 0) ? ['length'] : []),
  ];
  const demanded = (now.required ?? []).filter((name) => !before.required?.includes(name));
  return [
    ...narrowed.map((key) => `${path} is narrowed by its ${key}`),
    ...demanded.map((name) => `${path}.${name} is now required`),
  ];
}

/** A field with a default is filled in before it is sent. */
const promisedBy = ({ required = [], defaulted = [] }) => [...required, ...defaulted];

const brokenPromises = (before, now, path) =>
  promisedBy(before)
    .filter((name) => now.properties?.[name] && !promisedBy(now).includes(name))
    .map((name) => `${path}.${name} is no longer promised`);

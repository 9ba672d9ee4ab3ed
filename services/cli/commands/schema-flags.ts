// The options of `play` for a game that lists none of its own.
import { Option } from 'commander';
import { z } from 'zod';
import type { Plugin } from '../../../contracts/games/installed.ts';
import { flagOf } from '../../../lib/service/settings.ts';
import type { PlayFlags } from '../../../lib/terminal/facets.ts';
import { checkedBy } from '../../../lib/terminal/options.ts';
import { opponentOption } from '../../../lib/terminal/play-options.ts';

export const settingsOf = ({ fields }: Plugin): z.ZodRawShape => ({ ...fields?.settings, ...fields?.deal });

/** A setting that is an object has a flag for each of its members. */
export function flagsFromSchemas(plugin: Plugin): PlayFlags {
  const settings = Object.entries(settingsOf(plugin)).map(([key, schema]) => ({
    key,
    schema,
    members: membersOf(schema),
  }));
  return {
    options: () => [
      ...settings
        .flatMap(({ key, schema, members }) => Object.entries(members ?? { [key]: schema }))
        .map(([key, schema]) => optionFor(key, schema as z.ZodType)),
      ...(plugin.isForTwo ? [opponentOption()] : []),
    ],
    request(flags) {
      const objects = settings.flatMap(({ key, members }) => {
        if (!members) return [];
        const given = Object.entries(flags).filter(([name]) => Object.hasOwn(members, name));
        return [[key, given.length > 0 ? Object.fromEntries(given) : undefined] as const];
      });
      return Object.fromEntries(objects);
    },
  };
}

function membersOf(schema: z.core.$ZodType): z.ZodRawShape | undefined {
  if (schema instanceof z.ZodObject) return schema.shape;
  const { innerType } = schema._zod.def as { innerType?: z.core.$ZodType };
  return innerType && membersOf(innerType);
}

function optionFor(key: string, schema: z.ZodType): Option {
  const described = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  const { type, description = '', default: fallback, enum: choices } = described;
  const flag = flagOf(key);
  if (type === 'boolean') {
    return fallback === true
      ? new Option(flag.replace('--', '--no-'), `the opposite of: ${description || key}`)
      : new Option(flag, description);
  }
  const notes = [choices?.join(', '), fallback !== undefined && `default ${JSON.stringify(fallback)}`].filter(Boolean);
  const help = `${description} ${notes.length > 0 ? `(${notes.join('; ')})` : ''}`.trim();
  const convert = type === 'string' ? String : jsonOrText;
  // The request is parsed as a whole later, so the value is checked here and left as it was given.
  return new Option(`${flag} <value>`, help).argParser((text) => (checkedBy(schema, convert)(text), convert(text)));
}

export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

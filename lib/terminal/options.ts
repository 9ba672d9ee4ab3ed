import { type Command, InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import { Quad } from '../../contracts/messages/geometry.ts';
import { Name } from '../../contracts/messages/names.ts';
import { flagOf, NatsUrl, variableOf } from '../service/settings.ts';

/** An empty text is no number, although `Number` takes it for 0. */
export const numberIn = (text: string): number => (text.trim() === '' ? NaN : Number(text));

/** An argument parser that turns a schema's complaint into a usage error. */
export const checkedBy =
  <T>(schema: z.ZodType<T>, convert: (text: string) => unknown = String, expected?: string) =>
  (text: string): T => {
    const result = schema.safeParse(convert(text));
    if (result.success) return result.data;
    throw new InvalidArgumentError(`${expected ?? result.error.issues[0]!.message}.`);
  };

function quadIn(text: string) {
  const numbers = text.split(',').map(numberIn);
  return numbers.length === 8 && [0, 2, 4, 6].map((at) => numbers.slice(at, at + 2));
}

export const cornersIn = checkedBy(Quad, quadIn, 'Expected eight numbers');

export const jsonOption = (): Option => new Option('--json', 'print lines of JSON, and nothing else');

/** One flag for each setting. Defaults are only shown here; `readSettings` applies them. */
export function addSettings(command: Command, settings: z.ZodObject): Command {
  for (const [key, schema] of Object.entries<z.ZodType>(settings.shape)) {
    // Only --help reads it, and working it out for every command would slow the start of each.
    const description = { get: () => describeSetting(key, schema) };
    command.addOption(Object.defineProperty(new Option(`${flagOf(key)} <value>`), 'description', description));
  }
  return command;
}

function describeSetting(key: string, schema: z.ZodType): string {
  const { description, default: fallback, enum: choices } = z.toJSONSchema(schema, { io: 'input' });
  const notes = [
    choices?.join(', '),
    (fallback ?? '') !== '' && `default ${JSON.stringify(fallback)}`,
    variableOf(key),
  ];
  return `${description} (${notes.filter(Boolean).join('; ')})`;
}

export const addLabCommand = (program: Command, name: string, description: string): Command =>
  addSettings(program.command(name).description(description), z.object({ natsUrl: NatsUrl })).addOption(jsonOption());

export const addRigCommand = (program: Command, name: string, description: string): Command =>
  addLabCommand(program, name, description).addOption(
    new Option('--rig <rig>', 'the rig, if the lab has several').env('TABLEHAND_RIG').argParser(checkedBy(Name)),
  );

import { z } from 'zod';
import { Failure } from '../../contracts/messages/failure.ts';
import { LogLevel, Name } from '../../contracts/messages/names.ts';

export const numberSetting = (min: number, max: number) => z.coerce.number().min(min).max(max);
export const Port = numberSetting(0, 65_535).int();

export const NatsUrl = z
  .string()
  .refine((url) => /^(nats|tls):\/\/[^\s/]+\/?$/.test(url) && URL.canParse(url), 'expected nats://HOST:PORT')
  .default('nats://127.0.0.1:4222')
  .describe('the NATS server');

export const RigName = Name.default('sim').describe("the rig's name");
export const ListenHost = z.string().default('127.0.0.1').describe('the address to listen on');

export const CommonSettings = z.object({
  natsUrl: NatsUrl,
  logLevel: LogLevel.default('info').describe('the lowest level that is logged'),
  healthPort: Port.optional().describe('a loopback port that answers 200 while the service is ready'),
});
export type CommonSettings = z.infer<typeof CommonSettings>;

const words = (key: string, separator: string) => key.replace(/[A-Z]/g, (letter) => separator + letter);

/** The setting `natsUrl` is the flag `--nats-url`, or the variable `TABLEHAND_NATS_URL`. */
export const flagOf = (key: string): string => `--${words(key, '-').toLowerCase()}`;
export const variableOf = (key: string): string => `TABLEHAND_${words(key, '_').toUpperCase()}`;

/** A flag outranks a variable, and an empty variable counts as unset. Every error is reported at once. */
export function readSettings<Schema extends z.ZodObject>(
  schema: Schema,
  flags: Record<string, unknown>,
  environment: Record<string, string | undefined> = process.env,
): z.output<Schema> {
  const given = Object.keys(schema.shape).map((key) => [
    key,
    flags[key] ?? (environment[variableOf(key)] || undefined),
  ]);
  const result = schema.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => {
    const key = String(path[0]);
    return `${flags[key] === undefined ? variableOf(key) : flagOf(key)}: ${message}`;
  });
  throw new Failure('invalid-config', `The settings are invalid: ${faults.join('; ')}.`);
}

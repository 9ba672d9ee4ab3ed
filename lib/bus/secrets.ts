// A lab's secrets are files, made on its first start: a folder for each user of the bus.
import { randomBytes, randomUUID } from 'node:crypto';
import { linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { defaultDataDirectory } from '../system/installation.ts';

/** `infra/nats-users.conf` says what each may do. */
export const BUS_USERS = ['planner', 'operator', 'worker', 'monitor'] as const;
export type BusUser = (typeof BUS_USERS)[number];

/** No account may have one of these names. */
export const LAB_USERS = [...BUS_USERS, 'local'];
/** Marks the token of an account. */
export const TOKEN_PREFIX = 'th_';

export const SECRETS = ['console', 'metrics', ...BUS_USERS] as const;
export type SecretName = (typeof SECRETS)[number];

export const secretsDirectory = (dataDirectory = process.env.TABLEHAND_DATA_DIR || defaultDataDirectory()): string =>
  process.env.TABLEHAND_SECRETS_DIR || join(dataDirectory, 'secrets');

/** The console's token gives an operator's rights, so it lies beside that user's password. */
const fileOf = (name: SecretName, directory: string) =>
  join(
    directory,
    name === 'console' ? 'operator' : name,
    name === 'console' || name === 'metrics' ? 'token' : 'password',
  );

/** The accounts, as the gateway writes them for the broker. */
export const brokerUsersFile = (directory = secretsDirectory()): string => join(directory, 'accounts', 'users.conf');

export function readSecret(name: SecretName, directory = secretsDirectory()): string | undefined {
  try {
    return readFileSync(fileOf(name, directory), 'utf8').trim() || undefined;
  } catch {
    return undefined; // There is none, or it is another user's.
  }
}

export function ensureSecret(name: SecretName, directory = secretsDirectory()): string {
  const stored = readSecret(name, directory);
  if (stored) return stored;
  const file = fileOf(name, directory);
  const draft = `${file}.${randomUUID()}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, `${randomBytes(24).toString('hex')}\n`, { mode: 0o600, flush: true });
  try {
    // Unlike a rename, this fails if another process was first, whose secret then holds for both.
    linkSync(draft, file);
  } catch {
    if (!readSecret(name, directory)) renameSync(draft, file);
  }
  rmSync(draft, { force: true });
  return readSecret(name, directory)!;
}

/** The broker's URL, with this user and their password in it. */
export const signedIn = (natsUrl: string, user: BusUser, directory: string): string =>
  natsUrl.replace('//', `//${user}:${encodeURIComponent(ensureSecret(user, directory))}@`);

// All accounts are one entry, so that a list is added whole or not at all.
import { refuseLaterVersion } from '../../contracts/messages/versions.ts';
import { StoredAccounts } from '../../contracts/people/accounts.ts';
import type { Storage } from './storage.ts';

const KEY = 'all';

export async function loadAccounts({ accounts }: Storage): Promise<{ stored: StoredAccounts; revision: number }> {
  const entry = await accounts.get(KEY);
  const revision = entry?.revision ?? 0;
  if (entry?.operation !== 'PUT') return { stored: { version: 1, accounts: [], removed: [] }, revision };
  refuseLaterVersion(entry.json(), StoredAccounts.shape.version.value, 'The list of accounts');
  return { stored: StoredAccounts.parse(entry.json()), revision };
}

/** Fails if somebody else has saved them since `revision` was loaded. */
export const saveAccounts = ({ accounts }: Storage, stored: StoredAccounts, revision: number): Promise<number> =>
  accounts.put(KEY, JSON.stringify(StoredAccounts.parse(stored)), { previousSeq: revision });

import { createHash, randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { hash } from 'bcryptjs';
import { Failure, messageOf } from '../../../contracts/messages/failure.ts';
import type { User } from '../../../contracts/people/access.ts';
import type {
  Account,
  AccountChange,
  ListRequest,
  ListResult,
  NewAccount,
  StoredAccount,
  StoredAccounts,
} from '../../../contracts/people/accounts.ts';
import { TOKEN_PREFIX } from '../../../lib/bus/secrets.ts';
import type { ServiceContext } from '../../../lib/service/service.ts';
import { loadAccounts, saveAccounts } from '../../../lib/storage/accounts.ts';
import { oneAtATime, repeatUntilAborted } from '../../../lib/work/waiting.ts';
import { BrokerUsers } from './broker-users.ts';
import { readClassList } from './class-list.ts';
import { enrol } from './enrolment.ts';

/** The least: a random token cannot be guessed anyway. */
const BCRYPT_COST = 4;
const REFRESH_MS = 2000;

const sha256 = (token: string) => createHash('sha256').update(token).digest('hex');
const shown = ({ hashes, ...person }: StoredAccount): Account => ({ ...person, hasToken: !!hashes });

async function issueToken(account: StoredAccount): Promise<NewAccount> {
  const token = TOKEN_PREFIX + randomBytes(16).toString('hex');
  account.hashes = { sha256: sha256(token), bcrypt: await hash(token, BCRYPT_COST) };
  return { ...shown(account), token };
}

/** The lab's accounts. `lapse` tells of one whose token or role is no longer what it was. */
export class Accounts extends EventEmitter<{ change: []; lapse: [name: string] }> {
  private byToken = new Map<string, User>();
  private all: StoredAccount[] = [];
  private revision?: number;
  private readonly broker: BrokerUsers;
  private readonly inTurn = oneAtATime();

  private constructor(private readonly context: ServiceContext<unknown>) {
    super();
    this.broker = new BrokerUsers(context.bus, context.log);
  }

  /** A restore writes to the storage directly, so that is read again and again. */
  static async open(context: ServiceContext<unknown>): Promise<Accounts> {
    const accounts = new Accounts(context);
    await accounts.refresh();
    void repeatUntilAborted(REFRESH_MS, context.signal, () =>
      accounts.refresh().catch((error: unknown) => context.log.debug(`Cannot read the accounts: ${messageOf(error)}`)),
    );
    return accounts;
  }

  /** Those who have a token. */
  get users(): User[] {
    return [...this.byToken.values()];
  }

  list(): Account[] {
    return this.all.map(shown);
  }

  find(token: string): User | undefined {
    return this.byToken.get(sha256(token));
  }

  async add({ list, role, dryRun }: ListRequest): Promise<ListResult> {
    const { people, skipped } = readClassList(list);
    return this.amend(async (stored) => {
      const { added, existing } = enrol(people, role, stored);
      const accounts = dryRun ? added.map(shown) : [];
      for (const account of dryRun ? [] : added) {
        accounts.push(await issueToken(account));
        stored.accounts.push(account);
      }
      return { accounts, existing: existing.map(shown), skipped };
    });
  }

  change(name: string, { token, role }: AccountChange, caller: User): Promise<NewAccount> {
    return this.amend((stored) => {
      const account = othersAccount(stored, name, caller);
      account.role = role ?? account.role;
      if (token === 'withdraw') account.hashes = undefined;
      return token === 'renew' ? issueToken(account) : shown(account);
    });
  }

  remove(name: string, caller: User): Promise<void> {
    return this.amend((stored) => {
      stored.accounts.splice(stored.accounts.indexOf(othersAccount(stored, name, caller)), 1);
      stored.removed.push(name);
    });
  }

  /** Resolves once the gateway and the broker both go by the change. */
  private amend<T>(edit: (stored: StoredAccounts) => T | Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      const { storage } = this.context;
      const { stored, revision } = await loadAccounts(storage);
      const before = JSON.stringify(stored);
      const result = await edit(stored);
      await this.adopt(
        stored,
        JSON.stringify(stored) === before ? revision : await saveAccounts(storage, stored, revision),
      );
      return result;
    });
  }

  private refresh(): Promise<void> {
    return this.inTurn(async () => {
      const { stored, revision } = await loadAccounts(this.context.storage);
      await this.adopt(stored, revision);
    });
  }

  private async adopt({ accounts }: StoredAccounts, revision: number): Promise<void> {
    if (revision !== this.revision) {
      const before = this.byToken;
      [this.all, this.revision, this.byToken] = [accounts, revision, new Map<string, User>()];
      for (const { name, role, hashes } of accounts) if (hashes) this.byToken.set(hashes.sha256, { name, role });
      for (const [key, { name, role }] of before) if (this.byToken.get(key)?.role !== role) this.emit('lapse', name);
      this.emit('change');
    }
    await this.broker.admit(this.all);
  }
}

/** A teacher who changed their own would be shut out before the answer came. */
function othersAccount({ accounts }: StoredAccounts, name: string, caller: User): StoredAccount {
  const account = accounts.find((each) => each.name === name);
  if (!account) throw new Failure('not-found', `There is no account ${name}.`);
  if (name !== caller.name) return account;
  throw new Failure('forbidden', "Your own account is changed by another teacher, or on the lab's own computer.");
}

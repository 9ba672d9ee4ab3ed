// Gives each person a NATS account of their own, in a file that infra/nats-users.conf includes. Nobody else can see what
// is sent in it, replies included, and the broker itself puts the person's name before every request that leaves it.
import { readFile } from 'node:fs/promises';
import { messageOf } from '../../../contracts/messages/failure.ts';
import type { StoredAccount } from '../../../contracts/people/accounts.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { brokerUsersFile } from '../../../lib/bus/secrets.ts';
import type { Log } from '../../../lib/service/log.ts';
import { JOBS_STREAM } from '../../../lib/storage/storage.ts';
import { writeWhole } from '../../../lib/system/whole-file.ts';

/** A request arrives as `$DOOR.NAME.SUBJECT`. */
export const DOOR = '$DOOR';
const THROUGH_DOOR = ['tablehand.rpc.>', 'tablehand-live.>', '$JS.API.>'];
/** A stop must not need the gateway, and a pull has many replies. The door sees these too, but leaves them alone. */
export const PAST_DOOR = [
  'tablehand.rpc.rig.*.stop',
  'tablehand.rpc.rigs.stop',
  `$JS.API.CONSUMER.MSG.NEXT.${JOBS_STREAM}.*`,
];
const LIMITS = { max_connections: 20, max_subscriptions: 200 };
const RELOAD_MS = 10_000;

function entryFor({ name, role, hashes }: StoredAccount): string {
  const inLab = (subject: string) => ({ account: 'LAB', subject });
  const heard = ['tablehand.event.>', ...(role === 'teacher' ? ['tablehand.log.>'] : [])];
  const account = {
    limits: LIMITS,
    users: [{ user: name, password: hashes!.bcrypt, permissions: { publish: THROUGH_DOOR } }],
    imports: [
      ...heard.map((subject) => ({ stream: inLab(subject) })),
      ...PAST_DOOR.map((subject) => ({ service: inLab(subject) })),
      ...THROUGH_DOOR.map((subject) => ({ service: inLab(`${DOOR}.${name}.${subject}`), to: subject })),
    ],
  };
  return `"person-${name}": ${JSON.stringify(account)}\n`;
}

export class BrokerUsers {
  private loaded?: string;
  private trouble?: string;

  constructor(
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  /** The broker hangs up on whoever is left out. If it cannot be told now, the next call tries again. */
  async admit(accounts: StoredAccount[]): Promise<void> {
    const text = accounts.flatMap((account) => (account.hashes ? entryFor(account) : [])).join('');
    if (text === this.loaded) return;
    try {
      const written = await readFile(brokerUsersFile(), 'utf8').catch(() => '');
      if (text !== written) await writeWhole(brokerUsersFile(), text, 0o600);
      if (accounts.length > 0 || written || this.trouble) await this.reload();
      [this.loaded, this.trouble] = [text, undefined];
    } catch (error) {
      const trouble = `The broker does not know of the latest accounts (${messageOf(error)}).`;
      if (trouble !== this.trouble) this.log.error(trouble);
      [this.loaded, this.trouble] = [undefined, trouble];
    }
  }

  /** Twice, since nats-server 2.10 connects an account's imports only if the account was there before. */
  private async reload(): Promise<void> {
    const { nats } = this.bus;
    for (let round = 0; round < 2; round++) {
      const reply = await nats.request(`$SYS.REQ.SERVER.${nats.info!.server_id}.RELOAD`, '', { timeout: RELOAD_MS });
      const { error } = reply.json<{ error?: { description: string } }>();
      if (error) throw new Error(error.description);
    }
  }
}

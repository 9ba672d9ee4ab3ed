// Every request that an account makes on the bus arrives here, under the name that the broker has checked. It is held to
// its contract's access, and passed on in an envelope of the gateway's making.
import { randomUUID } from 'node:crypto';
import { headers, type Msg, type Subscription } from '@nats-io/transport-node';
import { addressIn, type Call, subjectOf } from '../../../contracts/messages/contract.ts';
import { Failure, problemOf } from '../../../contracts/messages/failure.ts';
import { validateRequest } from '../../../contracts/messages/unknown-fields.ts';
import type { User } from '../../../contracts/people/access.ts';
import { contracts } from '../../../contracts/subjects/asyncapi.ts';
import { stopEveryRig, stopRig } from '../../../contracts/subjects/index.ts';
import { namingBrokerTrouble } from '../../../lib/bus/broker-trouble.ts';
import { explainSilence } from '../../../lib/bus/bus.ts';
import { type Content, decodeEnvelope, encodeEnvelope, type Labels } from '../../../lib/bus/envelopes.ts';
import { BEATS_HEADER, DEADLINE_HEADER, deadlineIn } from '../../../lib/bus/heeding.ts';
import { REPEAT_HEADER } from '../../../lib/bus/insisting.ts';
import type { Lab } from '../../../lib/lab/lab.ts';
import { namedIn } from '../accounts/activity.ts';
import { DOOR } from '../accounts/broker-users.ts';
import type { People } from '../accounts/serve.ts';
import { requireOwnership, requireRole } from './permission.ts';
import { readStorage } from './storage-door.ts';

/** For each account. A service takes 100 requests to one subject, of which nobody may hold many. */
export const BUS_LIMITS = { perSecond: 200, underWay: 100, underWayAlike: 16 };
/** Past this many in a second even refusals cost too much, and the door is shut on the account for a moment. */
const FLOOD = { perSecond: 1000, shutMs: 1000 };
const PASSED_HEADERS = [DEADLINE_HEADER, BEATS_HEADER, REPEAT_HEADER];
const FOLLOW_UP = /\.(cancel|waiting)$/;
const FOR_WORKERS = /^tablehand\.rpc\.(vision|solver)\./;

export function guardBus(lab: Lab, people: People): void {
  const calls = Object.values(contracts()).filter((contract) => 'request' in contract);
  const doors = new Map<string, Door>();
  function follow(): void {
    const { users } = people.accounts;
    for (const user of users) if (!doors.has(user.name)) doors.set(user.name, new Door(user, calls, lab, people));
  }
  people.accounts.on('change', follow).on('lapse', (name) => {
    doors.get(name)?.close();
    doors.delete(name);
  });
  follow();
}

/** One account's. */
class Door {
  private subscription?: Subscription;
  private reopening?: NodeJS.Timeout;
  private second = { since: 0, requests: 0 };
  private readonly underWay = new Map<Msg, Call | undefined>();

  constructor(
    private readonly caller: User,
    private readonly calls: Call[],
    private readonly lab: Lab,
    private readonly people: People,
  ) {
    this.open();
  }

  close(): void {
    clearTimeout(this.reopening);
    this.subscription?.unsubscribe();
  }

  private open(): void {
    const { nats } = this.lab.bus;
    if (nats.isClosed()) return;
    const prefix = `${DOOR}.${this.caller.name}.`;
    this.subscription = nats.subscribe(`${prefix}>`, {
      queue: 'door',
      callback: (error, message) => {
        if (error) return;
        // What is left to fail is the reply, on a connection that has closed.
        this.receive(message.subject.slice(prefix.length), message)
          .catch(() => undefined)
          .finally(() => this.underWay.delete(message));
      },
    });
  }

  private async receive(subject: string, message: Msg): Promise<void> {
    if (performance.now() - this.second.since > 1000) this.second = { since: performance.now(), requests: 0 };
    if (++this.second.requests === FLOOD.perSecond) {
      this.note('A flood of requests', {}, 'too-many');
      this.close();
      this.reopening = setTimeout(() => this.open(), FLOOD.shutMs).unref();
    }
    if (subject.startsWith('$JS.')) return readStorage(this.lab.bus, subject, message, () => this.makeRoom(message));

    const contract = this.contractOf(subject);
    // The broker has passed these on itself.
    if (contract === stopRig || contract === stopEveryRig)
      return this.note(contract.subject, namedIn(addressIn(contract, subject)));
    const followed = !contract && this.contractOf(subject.replace(FOLLOW_UP, ''));
    if (followed && followed.cancellable) return this.followUp(subject, message);

    const labels: Labels = {};
    const content = await this.ask(contract, subject, message, labels).catch((error: unknown): Content => ({
      error: problemOf(namingBrokerTrouble(error)),
    }));
    message.respond(encodeEnvelope('gateway', labels, content));
  }

  /** Fills in the `labels` of the reply as it learns them. */
  private async ask(contract: Call | undefined, subject: string, message: Msg, labels: Labels): Promise<Content> {
    const { caller, lab } = this;
    const { id, data = {} } = decodeEnvelope({ subject, string: () => message.string() });
    labels.id = id;
    this.makeRoom(message, contract);
    if (!contract) throw new Failure('not-found', `There is no subject ${subject}; /asyncapi.json lists them.`);
    const address = addressIn(contract, subject)!;
    const named = namedIn(address, data);
    try {
      requireRole(contract.access, caller);
      await requireOwnership(lab, contract.access, caller, named);
      subjectOf(contract, address); // Refuses a wildcard in place of a name.
      validateRequest(contract, data, `The request to ${subject}`);
    } catch (error) {
      this.note(contract.subject, named, problemOf(error).code);
      throw error;
    }
    // Workers put whatever is labelled with a rig first.
    if (!FOR_WORKERS.test(subject)) labels.rig = named.rig;
    const payload = encodeEnvelope(caller.name, { rig: labels.rig, id: this.ownId(id), caller }, { data });
    const marks = headers();
    for (const name of PASSED_HEADERS) if (message.headers?.has(name)) marks.set(name, message.headers.get(name));
    const timeout = contract.cancellable ? deadlineIn(marks, contract.deadlineMs) : contract.deadlineMs;
    const reply = await lab.bus.nats.request(subject, payload, { timeout, headers: marks }).catch((error: unknown) => {
      throw explainSilence(error, subject, timeout);
    });
    const { data: result, error } = decodeEnvelope(reply);
    const isAct =
      contract.access !== 'viewer' && !contract.repeatable && !contract.routine && !FOR_WORKERS.test(subject);
    if (isAct) this.note(contract.subject, namedIn(named, result), error?.code);
    return { data: result, error };
  }

  private followUp(subject: string, message: Msg): void {
    const id = this.ownId(decodeEnvelope(message).id);
    this.lab.bus.nats.publish(subject, encodeEnvelope(this.caller.name, { id }, {}));
  }

  /** So that nobody can withdraw another's request. */
  private ownId(id: string = randomUUID()): string {
    return `${this.caller.name}/${id.slice(-80)}`;
  }

  private contractOf(subject: string): Call | undefined {
    return this.calls.find((contract) => addressIn(contract, subject));
  }

  private makeRoom(message: Msg, contract?: Call): void {
    const { perSecond, underWay, underWayAlike } = BUS_LIMITS;
    if (this.second.requests > perSecond)
      throw new Failure('too-many', `An account may make ${perSecond} requests a second; ask less often.`);
    const alike = [...this.underWay.values()].filter((other) => contract && other === contract);
    if (this.underWay.size >= underWay || alike.length >= underWayAlike)
      throw new Failure('too-many', 'Too many of your requests are under way; wait for their replies.');
    this.underWay.set(message, contract);
  }

  private note(action: string, named: ReturnType<typeof namedIn>, refusal?: string): void {
    this.people.activity.note({ user: this.caller.name, action, ...named, refusal });
  }
}

import { type Fault, faultsReportedBy, type Presence, REQUIRED_SERVICES } from '../../../contracts/lab/health.ts';
import { ownerOfRig } from '../../../contracts/lab/own-rigs.ts';

/** Three heartbeats. */
const SILENCE_MS = 6000;
/** If nobody at all was heard for this long, it is the broker or this process that stalled, and not the others. */
const STALL_MS = 3000;
/** A crash is put right within a second, and would otherwise never be seen. */
const NOTICE_MS = 30_000;

const BROKER: Fault = { part: 'broker', message: 'NATS does not answer; check that it is running.' };

interface Member {
  presence: Presence;
  heardAt: number;
  hasSignedOff?: boolean;
  /** The error with which it ended itself. */
  lastWords?: string;
}

const areTwins = (a: Presence, b: Presence) => a.service === b.service && a.rig === b.rig;

/** Works out from the services' heartbeats what is broken. Times are in milliseconds, of any one clock. */
export class RollCall {
  private readonly members = new Map<string, Member>();
  private lastHeardAt?: number;

  hear(presence: Presence, now: number): void {
    if (this.lastHeardAt !== undefined && now - this.lastHeardAt > STALL_MS) this.excuse(this.lastHeardAt, now);
    this.lastHeardAt = now;
    this.members.set(presence.instance, { ...this.members.get(presence.instance), presence, heardAt: now });
  }

  signOff(instance: string): void {
    const member = this.members.get(instance);
    if (member) member.hasSignedOff = true;
  }

  fail(instance: string, lastWords: string): void {
    const member = this.members.get(instance);
    if (member) member.lastWords = lastWords;
  }

  faults(now: number): Fault[] {
    const { lastHeardAt = now } = this;
    // In a stall, things stand as they did when somebody was last heard.
    const asOf = now - lastHeardAt > STALL_MS ? lastHeardAt : now;
    const isLate = ({ heardAt }: Member) => asOf - heardAt > SILENCE_MS;
    const members = [...this.members.values()];
    const gone = members.filter((member) => isLate(member) || (member.hasSignedOff && member.lastWords));
    const present = members.filter((one) => !one.hasSignedOff && !gone.includes(one)).map(({ presence }) => presence);
    const losses = gone.flatMap((member) => {
      const loss = lossOf(member, present, asOf);
      if (!loss) this.members.delete(member.presence.instance);
      return loss ?? [];
    });
    return [...(now - lastHeardAt > SILENCE_MS ? [BROKER] : []), ...losses, ...faultsReportedBy(present)];
  }

  /** Gives a fresh start to those who were present when a stall began. */
  private excuse(began: number, now: number): void {
    for (const member of this.members.values()) if (began - member.heardAt <= SILENCE_MS) member.heardAt = now;
  }
}

/** Nothing, once the member can be forgotten. */
function lossOf(member: Member, present: Presence[], now: number): Fault | undefined {
  const { presence, heardAt, hasSignedOff, lastWords } = member;
  const { service, rig } = presence;
  const [part, title] =
    service === 'hardware-bridge' ? (['bridge', 'bridge'] as const) : (['service', `${service} service`] as const);
  const name = `The ${title}${rig ? ` of rig ${rig}` : ''}`;
  const fault = (what: string): Fault => ({ part, service, rig, message: `${name} ${what}` });

  if (hasSignedOff && !lastWords) {
    const isMissed = REQUIRED_SERVICES.includes(service) && !present.some((other) => other.service === service);
    return isMissed ? fault('was shut down, and the lab has no other.') : undefined;
  }
  const cause = lastWords ? ` It said: ${lastWords}` : '';
  const isRecent = now - heardAt < NOTICE_MS;
  // A student's own rig may never be started again.
  if (!isRecent && ownerOfRig(rig)) return undefined;
  if (!present.some((other) => areTwins(other, presence)))
    return fault(lastWords ? `has crashed.${cause}` : 'has crashed, frozen or lost the network.');
  return isRecent ? fault(`crashed a moment ago, and another has taken its place.${cause}`) : undefined;
}

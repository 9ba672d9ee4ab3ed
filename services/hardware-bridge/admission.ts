import { Failure } from '../../contracts/messages/failure.ts';
import type { Motion } from '../../contracts/rig/motion.ts';

/** Bounds how long ids must be remembered. */
const LONGEST_VALIDITY_MS = 10 * 60_000;

/** Lets each motion in once, while it is fresh and its sender is in charge. */
export class Admission {
  private readonly expiries = new Map<string, number>();

  constructor(private readonly plannerLease: () => Promise<number | undefined>) {}

  /** On arrival. An id is forgotten only once its expiry would refuse it anyway. */
  register({ id, expiresAt }: Motion): void {
    const now = Date.now();
    for (const [known, expiry] of this.expiries) if (expiry < now) this.expiries.delete(known);
    if (this.expiries.has(id)) throw new Failure('repeated-motion', `Motion ${id} was already received.`);
    if (Date.parse(expiresAt) > now + LONGEST_VALIDITY_MS) {
      throw new Failure('stale-motion', `Motion ${id} expires more than 10 minutes from now; check the clocks.`);
    }
    this.expiries.set(id, Date.parse(expiresAt));
  }

  /** When its turn comes, which may be long after its arrival. */
  async confirm({ id, lease, expiresAt }: Motion): Promise<void> {
    if ((await this.plannerLease()) !== lease) {
      throw new Failure('stale-motion', `Motion ${id} does not come from the holder of the planner's lease.`);
    }
    if (Date.parse(expiresAt) < Date.now()) {
      throw new Failure('stale-motion', `Motion ${id} expired at ${expiresAt}; if it is new, check the clocks.`);
    }
  }
}

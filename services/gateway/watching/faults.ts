import { EventEmitter } from 'node:events';
import { narrateFault } from '../../../contracts/lab/faults.ts';
import type { Fault } from '../../../contracts/lab/health.ts';
import { logged } from '../../../contracts/subjects/index.ts';
import type { ServiceContext } from '../../../lib/service/service.ts';
import { listPresent, overhearPresence } from '../../../lib/storage/presence.ts';
import { repeatUntilAborted } from '../../../lib/work/waiting.ts';
import { RollCall } from './roll-call.ts';

const CHECK_MS = 250;

const keyOf = ({ part, rig, service }: Fault) => [part, rig, service].join();
const nameOf = ({ part, rig, service }: Fault) =>
  `${part === 'service' ? `${service} service` : part}${rig ? ` of rig ${rig}` : ''}`;

/** The one list of what is broken, which the metrics, the log and the console all show. */
export class FaultWatch extends EventEmitter<{ fault: [Fault] }> {
  private standing = new Map<string, Fault>();

  get faults(): Fault[] {
    return [...this.standing.values()];
  }

  async start({ bus, storage, log, signal }: ServiceContext<unknown>): Promise<void> {
    const roll = new RollCall();
    // Among them is the gateway before this one, if it has just crashed.
    for (const presence of await listPresent(storage)) roll.hear(presence, performance.now());
    overhearPresence(bus, (instance, presence) =>
      presence ? roll.hear(presence, performance.now()) : roll.signOff(instance),
    );
    bus.subscribe(logged, { level: 'critical' }, ({ instance, message }) => roll.fail(String(instance), message));

    void repeatUntilAborted(CHECK_MS, signal, () => {
      const before = this.standing;
      this.standing = new Map(roll.faults(performance.now()).map((fault) => [keyOf(fault), fault]));
      for (const [key, fault] of this.standing) {
        if (before.has(key)) continue;
        log.warning(narrateFault(fault), { fault: fault.part, rig: fault.rig });
        this.emit('fault', fault);
      }
      for (const [key, fault] of before) {
        if (!this.standing.has(key))
          log.info(`The ${nameOf(fault)} is in order again.`, { mended: fault.part, rig: fault.rig });
      }
      return Promise.resolve();
    });
  }
}

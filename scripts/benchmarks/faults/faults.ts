import { SERVICES } from '../../../contracts/messages/names.ts';
import type { seededRandom } from '../../../lib/geometry/random.ts';
import { hasEnded } from '../../../lib/system/programs.ts';
import type { LooseLab, Member } from '../labs/loose-lab.ts';
import type { Attendant } from './attendant.ts';
import type { Cable } from './cable.ts';

/** Both sides of the 8 s for which a lease lasts. */
const FREEZE_MS = [300, 11_000] as const;

export interface Stage {
  lab: LooseLab;
  cable: Cable;
  attendant: Attendant;
  random: ReturnType<typeof seededRandom>;
  complain: (violation: string) => void;
}

export type Fault = (stage: Stage) => Promise<void>;
type Name = Member['name'];

const restart =
  (name: Name, graceMs?: number): Fault =>
  async ({ lab, attendant }) => {
    const bounce = async () => {
      await lab.member(name).end(graceMs);
      await lab.member(name).start();
    };
    await (name === 'simulator' ? attendant.loseTable(bounce) : bounce());
  };

const freeze =
  (name: Name): Fault =>
  ({ lab, random }) =>
    lab.member(name).freeze(random.between(...FREEZE_MS));

/** These always follow a stop; the others take turns. */
export const STOP_AND_KILL = 'stop-and-kill';

const NAMES: Name[] = ['nats', ...SERVICES];
const each = (names: Name[], verb: string, fault: (name: Name) => Fault) =>
  Object.fromEntries(names.map((name) => [`${verb}-${name}`, fault(name)]));

export const FAULTS: Record<string, Fault> = {
  ...each(NAMES, 'kill', (name) => restart(name, 0)),
  ...each(NAMES, 'freeze', freeze),
  // Ending the simulator, by whatever means, sweeps the table; once in a round is enough.
  ...each(
    NAMES.filter((name) => name !== 'simulator'),
    'restart',
    restart,
  ),
  ...each(['nats', 'planner', 'hardware-bridge'], STOP_AND_KILL, (name) => restart(name, 0)),
  'cut-link': ({ cable, random }) => cable.cut(random.between(50, 3000)),
  'corrupt-link': ({ cable, random }) => cable.corrupt(random.between(1000, 6000)),
};

/** No service has a reason to end by itself here. */
export async function reviveTheDead({ lab, complain }: Stage): Promise<void> {
  for (const member of lab.members.filter(({ child }) => hasEnded(child))) {
    complain(`The ${member.name} ended by itself (${member.child.signalCode ?? member.child.exitCode}).`);
    await member.start();
  }
}

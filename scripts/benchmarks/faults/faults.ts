import { isDeepStrictEqual } from 'node:util';
import { SERVICES } from '../../../contracts/names.ts';
import { inspectWorld } from '../../../contracts/subjects.ts';
import { hasEnded } from '../../../services/runtime/programs.ts';
import { sleep } from '../../../services/runtime/waiting.ts';
import type { seededRandom } from '../../../services/simulator/random.ts';
import type { LooseLab, Member } from '../loose-lab.ts';
import { type Attendant, RIG } from './attendant.ts';
import type { Cable } from './cable.ts';

/** Both sides of the 8 s for which a lease lasts. */
const FREEZE_MS = [300, 11_000] as const;
/** Marlin takes about a second to come to rest, and is told twice. */
const BRAKING_MS = 1500;
const TEMPTATION_MS = 2000;

export interface Stage {
  lab: LooseLab;
  cable: Cable;
  attendant: Attendant;
  random: ReturnType<typeof seededRandom>;
  complain: (violation: string) => void;
}

type Fault = (stage: Stage) => Promise<void>;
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

/** All the while, the attendant tries to resume the job. */
const stopThenKill =
  (name: Name): Fault =>
  async (stage) => {
    const { lab, complain } = stage;
    const head = async () => (await lab.operator.bus.call(inspectWorld, RIG, {})).head;
    await lab.untilReady();
    await lab.operator.stop(RIG.rig);
    await sleep(BRAKING_MS);
    const stoppedAt = await head();
    await restart(name, 0)(stage);
    await lab.untilReady();
    await sleep(TEMPTATION_MS);
    const [{ rigs }, now] = [await lab.operator.overview(), await head()];
    if (rigs[0]?.state !== 'stopped') complain(`The stop did not outlast the ${name}.`);
    if (!isDeepStrictEqual(now, stoppedAt)) complain(`The head moved after a stop, to ${JSON.stringify(now)}.`);
    await lab.operator.reset(RIG.rig);
  };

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
  ...each(['nats', 'planner', 'hardware-bridge'], 'stop-and-kill', stopThenKill),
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

// Any fault can be dealt to a rig that is stopped, or is being stopped. From the reply on, the head must not move.
import { messageOf } from '../../../contracts/messages/failure.ts';
import type { RigStatus } from '../../../contracts/rig/rig.ts';
import { describeRig, inspectWorld } from '../../../contracts/subjects/index.ts';
import { sleep } from '../../../lib/work/waiting.ts';
import { until } from '../labs/waits.ts';
import { faultAfterStop } from '../verdicts.ts';
import { RIG } from './attendant.ts';
import type { Fault, Stage } from './faults.ts';

export const STOP_TIMES = ['never', 'before', 'during'] as const;
export type StopTime = (typeof STOP_TIMES)[number];

/** Each kind of fault goes through these in turn. Half meet no stop, since a stop hides whether a job rides one out. */
export const STOP_TURNS: StopTime[] = ['never', 'before', 'never', 'during'];

const STOP_DELAY_MS = 1500;
const TEMPTATION_MS = 2000;
/** Far longer than any fault lasts. */
const RECOVERY_MS = 90_000;

const isLatched = ({ state, pendingStop }: RigStatus) => state === 'stopped' || pendingStop !== undefined;

/** All the while, the attendant tries to resume the job. */
export const withStop =
  (fault: Fault, time: StopTime): Fault =>
  async (stage) => {
    if (time === 'never') return fault(stage);
    const { lab, random, complain } = stage;
    const delayMs = random.between(0, STOP_DELAY_MS);
    try {
      await lab.untilReady();
      const stopping = time === 'before' ? stop(stage) : sleep(delayMs).then(() => stop(stage));
      if (time === 'before') await stopping;
      const [atStop] = await Promise.all([stopping, fault(stage)]);
      await lab.untilReady();
      await sleep(TEMPTATION_MS);

      const now = await odometry(stage);
      // A simulator that has started again counts from nothing.
      const moved = faultAfterStop(now.simulator === atStop.simulator ? atStop : { travelledMm: 0 }, now);
      if (moved) complain(moved);
      const { status } = await until(RECOVERY_MS, 'the bridge', () => lab.operator.bus.call(describeRig, RIG, {}));
      if (!isLatched(status)) complain(`The stop did not outlast the fault: the rig is ${status.state}.`);
      await until(RECOVERY_MS, 'a reset', async () => !isLatched(await lab.operator.reset(RIG.rig)));
    } catch (error) {
      complain(messageOf(error));
    }
  };

/** A stop that is not confirmed promises nothing, so a person presses it again. */
async function stop(stage: Stage) {
  await until(RECOVERY_MS, 'a stop to be confirmed', () => stage.lab.operator.stop(RIG.rig));
  return odometry(stage);
}

const odometry = ({ lab }: Stage) =>
  until(RECOVERY_MS, 'the simulator', async () => {
    const simulator = lab.member('simulator').child;
    const { travelledMm } = await lab.operator.bus.call(inspectWorld, RIG, {}, { deadlineMs: 2000 });
    return { simulator, travelledMm };
  });

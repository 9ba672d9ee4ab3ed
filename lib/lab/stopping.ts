import { jetstream } from '@nats-io/jetstream';
import { Failure, isFailure } from '../../contracts/messages/failure.ts';
import type { RigStatus } from '../../contracts/rig/rig.ts';
import { stopRig, storeStop } from '../../contracts/subjects/index.ts';
import type { Bus } from '../bus/bus.ts';
import { isDenied } from '../bus/sign-in.ts';
import { latestJob } from '../storage/journal.ts';
import { STOPS } from '../storage/storage.ts';

/** A bridge that is there has stored the stop by then, though its machine may take longer to confirm it. */
const PATIENCE_MS = 1000;

/** Needs nothing but the broker and the bridge. If the bridge is away, the stop is left for it in storage. */
export async function requestStop(bus: Bus, rig: string): Promise<RigStatus> {
  const request = stopRig.request.parse({});
  let leaving: Promise<boolean> | undefined;
  const leave = () =>
    (leaving ??= jetstream(bus.nats, { timeout: PATIENCE_MS })
      .publish(`$KV.${STOPS}.${rig}`, request.reason)
      .catch((error: unknown) => {
        if (!isDenied(error)) throw error;
        return bus.call(storeStop, {}, { rig, ...request });
      })
      .then(
        () => true,
        () => false,
      ));
  async function outlookAfter({ code }: Failure): Promise<string> {
    if (!bus.connected) return '';
    const isKnown = code === 'timeout' || (await latestJob(bus, rig).catch(() => true));
    if (!isKnown) return ' No job has run on a rig of that name; a stop without one goes to every rig.';
    return (await leave()) ? ' Its bridge will find it stopped.' : '';
  }
  const impatience = setTimeout(() => void leave(), PATIENCE_MS);
  try {
    return await bus.call(stopRig, { rig }, request);
  } catch (error) {
    if (!isFailure(error, 'unavailable', 'timeout', 'no-broker')) throw error;
    const outlook = await outlookAfter(error);
    throw new Failure(error.code, `Rig ${rig} did not confirm the stop; if it is moving, cut its power.${outlook}`);
  } finally {
    clearTimeout(impatience);
    await leaving;
  }
}

import { NewMachine, Whereabouts } from '../../../contracts/lab/connecting.ts';
import { Failure, messageOf, validate } from '../../../contracts/messages/failure.ts';
import type { RigProfile } from '../../../contracts/rig/profile.ts';
import type { RigStatus } from '../../../contracts/rig/rig.ts';
import {
  connectMachine,
  forgetMachine,
  listMachines,
  surveyMachine,
  swapMachine,
} from '../../../contracts/subjects/index.ts';
import { newUnsealer } from '../../../lib/bus/sealing.ts';
import { loadProfile } from '../../../lib/machine/profile.ts';
import type { AnnouncedContext } from '../../../lib/service/service.ts';
import { latestJob } from '../../../lib/storage/journal.ts';
import { bridgeLease, readLease } from '../../../lib/storage/lease.ts';
import { oneAtATime } from '../../../lib/work/waiting.ts';
import type { BridgeSettings } from '../settings.ts';
import type { Bridge } from './connector.ts';
import { SavedRigs } from './saved-rigs.ts';
import { Surroundings } from './surroundings.ts';

/** The machine that was connected last, or else the rig of the settings. A broken file must not bar the way back. */
export function profileInUse(settings: BridgeSettings): { profile: RigProfile; passedOver?: string } {
  const original = loadProfile(settings);
  const saved = settings.rigsDir ? new SavedRigs(settings.rigsDir, original.name) : undefined;
  try {
    const chosen = saved?.chosen();
    return { profile: chosen ? saved!.load(chosen) : original };
  } catch (error) {
    return { profile: original, passedOver: messageOf(error) };
  }
}

export function serveConnecting(
  { bus, storage, settings, log, restart }: AnnouncedContext<BridgeSettings>,
  profile: RigProfile,
  status: () => Promise<RigStatus>,
): void {
  const address = { rig: profile.name };
  const bridge: Bridge = {
    profile,
    restart,
    async refuseIfAtWork() {
      const { state } = (await latestJob(bus, profile.name)) ?? {};
      if (state && state !== 'paused' && state !== 'ended')
        throw new Failure('rig-busy', `Rig ${profile.name} is playing.`).withRemedy('pause');
      if ((await status()).state === 'moving')
        throw new Failure('rig-busy', `Rig ${profile.name} is moving; try again once it is at rest.`);
    },
    knows: async (name) =>
      (await storage.calibrations.get(name))?.operation === 'PUT' ||
      !!(await readLease(storage.leases, bridgeLease(name))),
  };

  // The file may have been moved or edited by the time that someone asks.
  const original = loadProfile(settings).name;

  // Most bridges are never asked, and need not hold any of this in memory.
  async function open() {
    if (!settings.rigsDir) {
      const remedy = 'connect through the bridge of "tablehand up" or Compose, or start this one with --rigs-dir';
      throw new Failure('unsupported', `The bridge of rig ${profile.name} keeps no profiles; ${remedy}.`);
    }
    const saved = new SavedRigs(settings.rigsDir, original);
    const { LocalConnector } = await import('./connector.ts');
    return { connector: new LocalConnector(saved, new Surroundings(settings), log, bridge), ...(await newUnsealer()) };
  }
  let opening: ReturnType<typeof open> | undefined;
  const opened = () => (opening ??= open());
  const inTurn = oneAtATime();

  bus.serve(listMachines, address, async () => {
    const { connector, sealingKey } = await opened();
    return { ...(await connector.list()), sealingKey };
  });
  bus.serve(surveyMachine, address, async ({ sealed }) => {
    const { connector, unseal } = await opened();
    return connector.survey(validate(Whereabouts, await unseal(sealed), 'The sealed request'));
  });
  bus.serve(connectMachine, address, async ({ sealed }) => {
    const { connector, unseal } = await opened();
    return inTurn(async () => connector.connect(validate(NewMachine, await unseal(sealed), 'The sealed request')));
  });
  for (const [contract, step] of [
    [swapMachine, 'swap'],
    [forgetMachine, 'forget'],
  ] as const) {
    bus.serve(contract, address, async ({ name }) => {
      await inTurn(async () => (await opened()).connector[step](name));
      return {};
    });
  }
}

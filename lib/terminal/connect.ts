import { z } from 'zod';
import { Failure, isFailure, messageOf, problemOf } from '../../contracts/messages/failure.ts';
import { namingBrokerTrouble } from '../bus/broker-trouble.ts';
import { Bus } from '../bus/bus.ts';
import { howToSignIn, isDenied } from '../bus/sign-in.ts';
import { Lab } from '../lab/lab.ts';
import { createLog } from '../service/log.ts';
import { NatsUrl, readSettings } from '../service/settings.ts';
import { openStorage } from '../storage/storage.ts';
import { printable, printJson, tell } from './terminal.ts';

export interface LabOptions {
  natsUrl?: string;
  rig?: string;
  json?: boolean;
}

export const terminalLog = createLog('cli', 'info', ({ message }) => tell(printable(message)));

const natsUrlIn = (options: LabOptions) => readSettings(z.object({ natsUrl: NatsUrl }), { ...options }).natsUrl;

/** For the commands that can do without a lab. */
export const busIfRunning = (natsUrl: string): Promise<Bus | undefined> =>
  Bus.connect(natsUrl, 'cli', terminalLog).catch((error: unknown) => {
    if (isFailure(error, 'forbidden')) throw error;
    return undefined;
  });

export async function ifLabRuns<T>(options: LabOptions, ask: (lab: Lab) => Promise<T>): Promise<T | undefined> {
  const bus = await busIfRunning(natsUrlIn(options));
  try {
    return bus && (await ask(await openLab(bus)));
  } finally {
    await bus?.close();
  }
}

/** Runs `work` on the bus. With `--json` a failure is a line of JSON too, which starts with `failedFields`. */
export async function withBus(options: LabOptions, work: (bus: Bus) => Promise<void>, failedFields = {}) {
  const natsUrl = natsUrlIn(options);
  let bus: Bus | undefined;
  try {
    bus = await Bus.connect(natsUrl, 'cli', terminalLog);
    await work(bus);
  } catch (fault) {
    const error = namingBrokerTrouble(fault);
    if (!options.json) throw error;
    printJson({ ...failedFields, error: problemOf(error) });
    process.exitCode = 1;
  } finally {
    await bus?.close();
  }
}

export async function openLab(bus: Bus): Promise<Lab> {
  const storage = await openStorage(bus.nats).catch((error: unknown) => {
    if (error instanceof Failure) throw error;
    if (isDenied(error))
      throw new Failure('forbidden', `This user of the bus may only watch and stop; ${howToSignIn('operator')}.`);
    throw new Failure('no-broker', `NATS answers, but its JetStream does not (${messageOf(error)}).`);
  });
  return new Lab(bus, storage);
}

export const withLab = (options: LabOptions, work: (lab: Lab) => Promise<void>, failedFields = {}): Promise<void> =>
  withBus(options, async (bus) => work(await openLab(bus)), failedFields);

export const withRig = (options: LabOptions, work: (lab: Lab, rig: string) => Promise<void>): Promise<void> =>
  withLab(options, async (lab) => work(lab, await lab.chooseRig(options.rig)));

export const withPlanner = (options: LabOptions, work: (lab: Lab, rig: string) => Promise<void>): Promise<void> =>
  withLab(options, async (lab) => {
    await lab.require('planner');
    await work(lab, await lab.chooseRig(options.rig));
  });

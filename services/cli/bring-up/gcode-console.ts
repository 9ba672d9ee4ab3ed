// Raw G-code, for bring-up. It stands in the bridge's place, so no job runs meanwhile and homing is forgotten.
import { randomBytes } from 'node:crypto';
import { createInterface } from 'node:readline';
import { Failure, messageOf } from '../../../contracts/messages/failure.ts';
import { rigStopped } from '../../../contracts/rig/rig.ts';
import type { Bus } from '../../../lib/bus/bus.ts';
import { type Gantry, notStopped } from '../../../lib/machine/gantry.ts';
import type { ProfileChoice } from '../../../lib/machine/profile-choice.ts';
import { loadMachineProfile, safeStateOf } from '../../../lib/machine/profile.ts';
import { bridgeLease, holdLease } from '../../../lib/storage/lease.ts';
import { announcePresence } from '../../../lib/storage/presence.ts';
import { openStorage } from '../../../lib/storage/storage.ts';
import { busIfRunning, terminalLog } from '../../../lib/terminal/connect.ts';
import { interrupted, print, printable, tell } from '../../../lib/terminal/terminal.ts';
import { unlessAborted } from '../../../lib/work/waiting.ts';
import { connectGantry } from '../../hardware-bridge/connect.ts';
import { Latch } from '../../hardware-bridge/latch.ts';
import { refuseSecondBridge } from '../../hardware-bridge/second-bridge.ts';
import { serveStop, storedStop } from '../../hardware-bridge/serve-stop.ts';

type CleanUp = () => unknown;

export async function gcodeConsole(choice: ProfileChoice, natsUrl: string): Promise<void> {
  const profile = loadMachineProfile(choice);
  if (profile.gantry.driver === 'gpio')
    throw new Failure('invalid-config', 'The gpio driver knows no G-code; use "tablehand jog".');
  const ending = new AbortController();
  const cleanUps: CleanUp[] = [];
  const halt = () => ending.abort(new Failure('stopped', 'Halted.'));
  void interrupted().then(halt);
  let gantry: Gantry | undefined;
  async function stop(reason: string): Promise<void> {
    ending.abort(rigStopped(profile.name, reason));
    if (!gantry) throw notStopped('The G-code console is still connecting to it.');
    await gantry.stopConfirmed();
  }
  try {
    const bus = await busIfRunning(natsUrl);
    if (bus) await takeRig(bus, profile.name, ending, stop, (cleanUp) => void cleanUps.push(cleanUp));
    gantry = await connectGantry(profile.gantry, { log: terminalLog, safeState: safeStateOf(profile) });
    cleanUps.push(() => gantry?.close());
    const { name, version } = gantry.firmware;
    tell(`Connected to ${name} ${version}. No limits are enforced. Ctrl-C halts and ends; Ctrl-D ends.`);
    await converse(gantry, ending.signal, halt);
  } finally {
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
  }
}

async function converse(gantry: Gantry, signal: AbortSignal, halt: () => void): Promise<void> {
  signal.throwIfAborted();
  let halting: Promise<unknown> | undefined;
  signal.addEventListener('abort', () => void (halting = gantry.halt(signal.reason as Failure).catch(() => undefined)));
  const { stdin, stderr } = process;
  const lines = createInterface({ input: stdin, output: stdin.isTTY ? stderr : undefined, signal }).on('SIGINT', halt);
  const prompt = () => stdin.isTTY && !signal.aborted && stdin.readable && lines.prompt();
  try {
    prompt();
    for await (const line of lines) {
      signal.throwIfAborted();
      await unlessAborted(gantry.refuseIfInUse(), signal);
      if (line.trim()) for (const answer of await gantry.converse(line.trim())) print(printable(answer));
      prompt();
    }
    signal.throwIfAborted();
    await unlessAborted(gantry.settle(), signal);
  } finally {
    await halting;
    if (halting) await gantry.stopConfirmed();
  }
}

/** Holds the rig's lease, and obeys a stop on the bus as its bridge would. */
async function takeRig(
  bus: Bus,
  rig: string,
  ending: AbortController,
  stop: (reason: string) => Promise<void>,
  onShutdown: (cleanUp: CleanUp) => void,
) {
  onShutdown(() => bus.close());
  const storage = await openStorage(bus.nats);
  await refuseSecondBridge(storage, rig);
  const stoppedBecause = await storedStop(storage, rig);
  if (stoppedBecause !== undefined) {
    throw new Failure(
      'stopped',
      `Rig ${rig} is stopped because ${stoppedBecause}; start its bridge, and reset it first.`,
    );
  }

  const instance = `gcode-console-${randomBytes(3).toString('hex')}`;
  const fail = (error: unknown) => ending.abort(new Failure('interrupted', messageOf(error)));
  const { signal } = ending;
  const context = { bus, storage, instance, log: terminalLog, signal, onShutdown, fail, waitFor: tell };
  await holdLease({ ...context, addHealthCheck: () => undefined }, bridgeLease(rig));

  const presence = { service: 'hardware-bridge', instance, rig, startedAt: new Date().toISOString() };
  onShutdown(
    announcePresence(bus, storage.presence, () => ({ ...presence, problem: 'A G-code console has the rig.' })),
  );
  serveStop(context, new Latch(rig, undefined, () => undefined, stop));
  onShutdown(() => bus.stopServing(2000));
}

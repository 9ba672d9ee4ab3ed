// Processes that join the shared lab, or leave it.
import { spawn } from 'node:child_process';
import { expect, onTestFinished, vi } from 'vitest';
import { endProcess } from '../../lib/system/programs.ts';
import { CLI, freePorts } from '../../scripts/benchmarks/labs/private-lab.ts';
import { pidOf } from '../support/processes.ts';
import { api, lab } from './page.ts';

const overviewOf = async (name) => (await (await api('status')).json()).rigs.find(({ rig }) => rig === name);

/**
 * Resolves once the rig is idle, to the way to end it. Its name must sort after "sim", which the other tests expect to
 * be shown first.
 */
export async function addRig(rig, profile, simulatorFlags) {
  const [gcodePort, cameraPort] = await freePorts(2);
  const devices = [
    `--gantry-address=tcp://127.0.0.1:${gcodePort}`,
    `--camera-url=http://127.0.0.1:${cameraPort}/snapshot.jpg`,
  ];
  const commands = [['bridge', `--profile=${profile}`, ...(simulatorFlags ? devices : [])]];
  if (simulatorFlags)
    commands.push(['simulator', `--sim-gcode-port=${gcodePort}`, `--sim-camera-port=${cameraPort}`, ...simulatorFlags]);
  const children = commands.map((args) =>
    spawn(CLI, [...args, `--rig=${rig}`, `--nats-url=${lab.operatorUrl}`], { stdio: ['ignore', 'ignore', 'inherit'] }),
  );
  async function remove() {
    await api(`rigs/${rig}/pause`, {});
    for (const child of children) await endProcess(child);
  }
  const isReady = async () =>
    expect(await overviewOf(rig)).toMatchObject({ state: 'idle', simulated: !!simulatorFlags });
  await vi.waitFor(isReady, { timeout: 60_000, interval: 400 }).catch(async (error) => {
    await remove();
    throw error;
  });
  return remove;
}

/** The lab would start it again after a second, so it is held until the function that this gives is called. */
export async function killGateway() {
  const gateway = await pidOf(lab, 'gateway');
  const restart = () => void process.kill(lab.pid, 'SIGCONT');
  onTestFinished(restart);
  process.kill(lab.pid, 'SIGSTOP');
  process.kill(gateway, 'SIGKILL');
  return restart;
}

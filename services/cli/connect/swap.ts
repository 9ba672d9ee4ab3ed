import type { Connector, Machines } from '../../../contracts/lab/connecting.ts';
import { Failure, problemOf } from '../../../contracts/messages/failure.ts';
import { connectorOf } from '../../../lib/lab/connecting.ts';
import { RigName } from '../../../lib/service/settings.ts';
import { defaultDataDirectory } from '../../../lib/system/installation.ts';
import { ifLabRuns, type LabOptions, terminalLog } from '../../../lib/terminal/connect.ts';
import { answer, printJson } from '../../../lib/terminal/terminal.ts';
import { rigsFolderIn, SavedRigs } from '../../hardware-bridge/connecting/saved-rigs.ts';
import { Surroundings } from '../../hardware-bridge/connecting/surroundings.ts';

export type ConnectorOptions = LabOptions & { dataDir?: string };

/** Through the lab's bridge; with no lab, on this computer, in the data folder of the next "tablehand up". */
export async function withConnector(
  options: ConnectorOptions,
  work: (connector: Connector, hasLab: boolean) => Promise<void>,
): Promise<void> {
  try {
    const hasLab = await ifLabRuns(options, async (lab) => {
      await work(connectorOf(lab, await lab.chooseRig(options.rig)), true);
      return true;
    });
    if (hasLab) return;
    const { LocalConnector } = await import('../../hardware-bridge/connecting/connector.ts');
    const saved = new SavedRigs(rigsFolderIn(options.dataDir ?? defaultDataDirectory()), RigName.parse(options.rig));
    await work(new LocalConnector(saved, new Surroundings({ devicesDir: '/dev' }), terminalLog), false);
  } catch (error) {
    if (!options.json) throw error;
    printJson({ error: problemOf(error) });
    process.exitCode = 1;
  }
}

export function showMachines(machines: Machines, options: LabOptions): void {
  const { inUse, original, saved, ports } = machines;
  const rigs = [{ name: original, summary: 'The rig that the lab starts with.' }, ...saved];
  const lines = [
    'Rigs, for "tablehand swap NAME":',
    ...rigs.map(({ name, summary }) => `  ${name}${name === inUse ? ' (in use)' : ''}: ${summary}`),
    'For "tablehand connect ADDRESS", the address of OctoPrint or Moonraker, or:',
    ...ports.map(({ value, label }) => `  ${value}: ${label}`),
  ];
  answer(options, machines, lines.join('\n'));
}

/** With no name, from a machine to the simulator, or from that to the only machine. */
export function swap(name: string | undefined, options: ConnectorOptions): Promise<void> {
  return withConnector(options, async (connector, hasLab) => {
    const rig = name ?? theOtherOf(await connector.list());
    await connector.swap(rig);
    answer(options, { rig }, hasLab ? `The lab uses rig ${rig} now.` : `The next lab that starts will use rig ${rig}.`);
  });
}

function theOtherOf({ inUse, original, saved }: Machines): string {
  if (inUse !== original) return original;
  if (saved.length === 1) return saved[0]!.name;
  throw saved.length === 0
    ? new Failure('not-found', 'No machine has been connected yet; run "tablehand connect".')
    : new Failure('bad-input', `Name the machine to swap to: ${saved.map(({ name }) => name).join(', ')}.`);
}

export const forget = (name: string, options: ConnectorOptions): Promise<void> =>
  withConnector(options, async (connector) => {
    await connector.forget(name);
    answer(options, { forgotten: name }, `The profile of rig ${name} is deleted; its jobs are kept.`);
  });

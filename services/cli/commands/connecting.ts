import { type Command, Option } from 'commander';
import { SizeMm } from '../../../contracts/lab/connecting.ts';
import { Name } from '../../../contracts/messages/names.ts';
import { ToolType } from '../../../contracts/rig/tool.ts';
import { addRigCommand, checkedBy } from '../../../lib/terminal/options.ts';
import { PRESETS } from '../../hardware-bridge/connecting/presets.ts';
import type { ConnectOptions } from '../connect/connect.ts';
import type { ConnectorOptions } from '../connect/swap.ts';

const sizeIn = checkedBy(
  SizeMm,
  (text) => text.split(/x/i).map(Number),
  'Expected WIDTHxDEPTH, each from 50 to 2000 mm',
);

export function addConnectingCommands(program: Command): void {
  program.commandsGroup('Connecting a machine:');
  const command = (name: string, description: string) =>
    addRigCommand(program, name, description).addOption(
      new Option('--data-dir <folder>', 'with no lab running: that of "tablehand up"').env('TABLEHAND_DATA_DIR'),
    );

  command('connect', 'find a machine and its camera, write its profile, and swap to it; nothing moves')
    .argument(
      '[address]',
      'a serial port, the address of OctoPrint or Moonraker, gpio, or none; it lists them if absent',
    )
    .option('--key-file <file>', "holds the print server's API key; - for standard input")
    .addOption(new Option('--ask-for-key', 'have OctoPrint ask you to allow a key').conflicts('keyFile'))
    .addOption(new Option('--preset <preset>', 'which machine it is').choices(PRESETS.map(({ name }) => name)))
    .option('--size <WxD>', 'its travel in mm; by default what it tells, or else that of the preset', sizeIn)
    .addOption(new Option('--tool <tool>', "by default the preset's").choices(ToolType.options))
    .option('--camera <camera>', "a URL, a device such as /dev/video0, pi, browser, or the print server's webcam-1")
    .option('--name <name>', "the rig's; by default the preset's", checkedBy(Name))
    .option('--replace', 'it is the machine that has this name: write its profile anew, and keep what was taught')
    .action(async (address: string | undefined, options: ConnectOptions) =>
      (await import('../connect/connect.ts')).connect(address, options),
    );

  command('swap', 'swap between the simulator and a connected machine')
    .argument('[name]', 'the rig to use; by default the other one', checkedBy(Name))
    .action(async (name: string | undefined, options: ConnectorOptions) =>
      (await import('../connect/swap.ts')).swap(name, options),
    );

  command('forget', "delete a connected machine's profile, with its keys")
    .argument('<name>', 'its rig', checkedBy(Name))
    .action(async (name: string, options: ConnectorOptions) =>
      (await import('../connect/swap.ts')).forget(name, options),
    );
}

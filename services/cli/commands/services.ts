import { Argument, type Command } from 'commander';
import { SERVICES } from '../../../contracts/messages/names.ts';
import { type SecretName, SECRETS } from '../../../lib/bus/secrets.ts';
import { readSettings } from '../../../lib/service/settings.ts';
import { VERSION } from '../../../lib/system/installation.ts';
import { addSettings } from '../../../lib/terminal/options.ts';
import { print } from '../../../lib/terminal/terminal.ts';
import { CATALOGUE } from '../up/service-catalogue.ts';
import { UpSettings } from '../up/up-settings.ts';

type Flags = Record<string, unknown>;

const withUpOptions = (command: Command) =>
  addSettings(command, UpSettings)
    .option('--no-simulator', 'leave the simulator out, for a real rig')
    .option('--no-bridge', 'leave the bridge out, to start it elsewhere or to swap it')
    .option('--no-vision', 'leave vision out, to run it on another machine')
    .option('--no-solver', 'the same for the solver');

export function addServiceCommands(program: Command): void {
  program.commandsGroup('Running the lab:');
  withUpOptions(program.command('up'))
    .description('run the whole lab, each service as its own process')
    .action(async (flags: Flags) => {
      const leftOut = SERVICES.filter((name) => flags[name === 'hardware-bridge' ? 'bridge' : name] === false);
      await (await import('../up/up.ts')).up(readSettings(UpSettings, flags), leftOut);
    });

  withUpOptions(program.command('service').description('run the lab at each boot').command('install'))
    .description('write a systemd unit that runs "tablehand up" with these options')
    .option('--unit-dir <folder>', "where it goes; by default among this user's units, or for root the system's")
    .action(async (flags: Flags) =>
      (await import('../up/systemd.ts')).installService(readSettings(UpSettings, flags), flags),
    );

  program
    .command('setup')
    .description('install the system packages that are missing, and build the OpenCV binding')
    .action(async () => (await import('../up/setup.ts')).setup());

  program
    .command('secret')
    .description('print the token of the console or of Prometheus, or the password of a user of the bus')
    .addArgument(new Argument('<name>').choices(SECRETS))
    .option('--data-dir <folder>', 'that of "tablehand up", if it is not the usual one')
    .action(async (name: SecretName, { dataDir }: { dataDir?: string }) =>
      (await import('../up/secret.ts')).printSecret(name, dataDir),
    );

  program
    .command('asyncapi')
    .description("print the AsyncAPI document of the bus's subjects")
    .action(async () => {
      const { asyncApiDocument } = await import('../../../contracts/subjects/asyncapi.ts');
      print(JSON.stringify(asyncApiDocument(VERSION), null, 2));
    });

  addSettings(program.command('sim-calibration'), CATALOGUE.simulator.settings)
    .description("print a rig profile's calibration for the simulated camera, as it is mounted")
    .action(async (flags: Flags) => {
      const { measureMounting } = await import('../up/simulated-calibration.ts');
      const { calibration } = await measureMounting(readSettings(CATALOGUE.simulator.settings, flags));
      print(`calibration: ${JSON.stringify(calibration)}`);
    });

  program.commandsGroup('One service:');
  for (const name of SERVICES) {
    const { summary, settings, run } = CATALOGUE[name];
    const command = addSettings(program.command(name), settings)
      .description(summary)
      .action(async (flags: Flags) => void (process.exitCode = await run(name, flags)));
    if (name === 'hardware-bridge') command.alias('bridge');
  }
}

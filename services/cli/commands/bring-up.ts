import { Argument, type Command, Option } from 'commander';
import { z } from 'zod';
import { HomeRequest } from '../../../contracts/rig/bring-up.ts';
import { ToolType, Touchable } from '../../../contracts/rig/tool.ts';
import { ProfileChoice } from '../../../lib/machine/profile-choice.ts';
import { NatsUrl, readSettings } from '../../../lib/service/settings.ts';
import type { LabOptions } from '../../../lib/terminal/connect.ts';
import { addRigCommand, addSettings, checkedBy, jsonOption, numberIn } from '../../../lib/terminal/options.ts';
import type { JogOptions } from '../bring-up/jog.ts';
import type { Subject, TeachOptions } from '../bring-up/teach.ts';

type Flags = Record<string, unknown>;

const Profile = z.string().describe('a rig profile: a YAML file, or the name of a shipped one');
const LocalRig = ProfileChoice.extend({ profile: Profile, natsUrl: NatsUrl });
const AnyRig = LocalRig.extend({
  profile: Profile.optional().describe('a rig profile, for a rig that has no bridge yet'),
});

const number = checkedBy(z.number(), numberIn, 'Expected a number');

export function addBringUpCommands(program: Command): void {
  program.commandsGroup('Setting up a rig:');

  addSettings(program.command('doctor'), AnyRig)
    .description('check the broker, ports, firmware, camera, markers and calibration; nothing moves')
    .addOption(jsonOption())
    .action(async (flags: Flags) =>
      (await import('../doctor/doctor.ts')).doctor({ ...readSettings(AnyRig, flags), json: flags.json === true }),
    );

  addRigCommand(program, 'home', "find the rig's position, as its profile says")
    .option('--bed-is-empty', 'your word that nothing lies where Z will be homed')
    .addOption(
      new Option('--here <axes>', 'axes without switches that you have brought to 0').choices(
        HomeRequest.shape.here.unwrap().options,
      ),
    )
    .action(async (options: LabOptions & HomeRequest) => (await import('../bring-up/jog.ts')).home(options));

  addRigCommand(program, 'jog', 'move the head by keyboard, or by the given millimetres')
    .option('--x <mm>', 'along X', number)
    .option('--y <mm>', 'along Y', number)
    .option('--z <mm>', 'up', number)
    .option('--to', 'go to these coordinates, instead of moving by them')
    .addOption(new Option('--tool <state>', 'the pump, or the gripper (on closes it)').choices(['on', 'off']))
    .option('--wrist <degrees>', "turn the gripper's wrist", number)
    .action(async (options: JogOptions) => (await import('../bring-up/jog.ts')).jog(options));

  addRigCommand(program, 'teach', 'be guided in jogging to the bed markers, the play area and the touch height')
    .addArgument(new Argument('[subject...]', 'only these').choices(['markers', 'area', 'height']))
    .addOption(
      new Option('--object <object>', "whose height; by default, the tool's usual one").choices(Touchable.options),
    )
    .option('--undo', 'take back the last step that was stored')
    .option('--clear-area', 'drop the play area that was taught')
    .option('--forget', 'drop all that was taught, and the calibration')
    .action(async (subjects: Subject[], options: TeachOptions) =>
      (await import('../bring-up/teach.ts')).teach(subjects, options),
    );

  addRigCommand(program, 'fit', 'say which tool you have put on the head, if the profile lists several')
    .addArgument(new Argument('<tool>', 'its type').choices(ToolType.options))
    .action(async (tool: ToolType, options: LabOptions) => (await import('../bring-up/teach.ts')).fit(tool, options));

  addRigCommand(program, 'calibrate', 'measure the camera and the machine against each other').action(
    async (options: LabOptions) => (await import('../bring-up/calibrate.ts')).calibrate(options),
  );

  program
    .command('markers')
    .description('find the markers in a photo, or print their sheet')
    .argument('[photo]', 'a picture, or - for standard input')
    .option('--sheet', 'write the printable sheet to standard output, as SVG')
    .addOption(jsonOption())
    .action(async (photo: string | undefined, options: { sheet?: boolean; json?: boolean }, command: Command) => {
      if (!photo === !options.sheet) command.error('error: give either a photo or --sheet');
      await (await import('../bring-up/markers.ts')).markers(photo, options);
    });

  addSettings(program.command('gcode'), LocalRig)
    .description("type G-code to the firmware, in the bridge's place and with no limits")
    .action(async (flags: Flags) => {
      const { natsUrl, ...choice } = readSettings(LocalRig, flags);
      await (await import('../bring-up/gcode-console.ts')).gcodeConsole(choice, natsUrl);
    });
}

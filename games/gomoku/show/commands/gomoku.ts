import { Argument, type Command, Option } from 'commander';
import { Name } from '../../../../contracts/messages/names.ts';
import type { LabOptions } from '../../../../lib/terminal/connect.ts';
import type { GameCommand } from '../../../../lib/terminal/facets.ts';
import { addRigCommand, checkedBy } from '../../../../lib/terminal/options.ts';
import { yesOption } from '../../../../lib/terminal/play-options.ts';
import { type Colour, COLOURS } from '../../rules/board.ts';
import { type Choice, CHOICES } from '../../rules/openings/at-table.ts';
import { JoinRequest } from '../../schemas/guest.ts';
import type { MatchAction } from '../../schemas/match.ts';
import { Content, PointName } from '../../schemas/messages.ts';
import type { ArrangeOptions } from '../terminal/arrange.ts';
import { RECORDS, variantOptions } from '../terminal/coach-options.ts';
import { engineOption, inSquaresOption, tableOptions } from '../terminal/flags.ts';
import { levelOption } from '../terminal/level.ts';

const PLAIN_ACTIONS = {
  moved: 'say that you have moved, as the button does',
  hint: 'ask where to play',
  'take-back': "take back your last move, and the robot's answer to it",
  resign: 'give the game to the robot',
} satisfies Partial<Record<MatchAction['type'], string>>;

const pointArgument = () =>
  new Argument('<point>', 'such as h8').argParser(checkedBy(PointName, (text) => text.toLowerCase()));
const jobArgument = () => new Argument('[job]', "the rig's latest by default").argParser(checkedBy(Name));

export default { needsLab: true, define } satisfies GameCommand;

function define(command: Command): void {
  const onRig = addRigCommand.bind(undefined, command.description('take part in a game of Gomoku'));
  const load = () => import('../terminal/match.ts');

  for (const type of Object.keys(PLAIN_ACTIONS) as (keyof typeof PLAIN_ACTIONS)[]) {
    onRig(type, PLAIN_ACTIONS[type]).action(async (options: LabOptions) => (await load()).act({ type }, options));
  }
  onRig('choose', 'under an opening rule, take a colour, or choose to place two more stones')
    .addArgument(new Argument('<choice>', 'white moves next').choices(CHOICES))
    .action(async (choice: Choice, options: LabOptions) => (await load()).act({ type: 'choose', choice }, options));
  onRig('correct', 'say what really lies on a point that the camera misreads')
    .addArgument(pointArgument())
    .addArgument(new Argument('<content>', 'what lies there').choices(Content.options))
    .action(async (point: string, content: Content, options: LabOptions) =>
      (await load()).act({ type: 'correct', point, content }, options),
    );
  onRig('place', 'on a simulated rig, have the hand put a stone down')
    .addArgument(pointArgument())
    .addOption(new Option('--colour <colour>', 'yours, unless the robot asks for another there').choices(COLOURS))
    .action(async (point: string, options: LabOptions & { colour?: Colour }) =>
      (await load()).sendHand({ type: 'place', point, colour: options.colour }, options),
    );
  onRig('lift', 'on a simulated rig, have the hand take a stone away')
    .addArgument(pointArgument())
    .action(async (point: string, options: LabOptions) => (await load()).sendHand({ type: 'remove', point }, options));
  onRig('refill', 'on a simulated rig, have the hand fill the tray').action(async (options: LabOptions) =>
    (await load()).sendHand({ type: 'refill' }, options),
  );
  onRig('invite', 'print the links by which a friend plays, and others watch')
    .addArgument(jobArgument())
    .option('--camera', 'show guests the live picture')
    .option('--no-camera', 'stop showing it')
    .option('--renew', 'make new links, and void the old ones')
    .action(async (job: string | undefined, options: LabOptions) => (await load()).invite(job, options));
  const join = onRig('join', 'play the person at another rig, by the link that they sent')
    .argument('<link>', "the player's link", checkedBy(JoinRequest.shape.link))
    .action(async (link: string, options: LabOptions) =>
      (await load()).join(JoinRequest.parse({ ...options, link }), options),
    );
  for (const option of [...tableOptions(), yesOption()]) join.addOption(option);
  onRig('host', 'keep a Gomocup engine joined as a program, for jobs and tournaments to ask')
    .argument('<name>', "the program's", checkedBy(Name))
    .addOption(engineOption().makeOptionMandatory())
    .action(async (name: string, options: LabOptions & { engine: string }) =>
      (await import('../terminal/outside-engine.ts')).host(name, options),
    );
  const setUp = onRig('set-up', 'have the robot set a position up, and play on from it; you move first')
    .argument('<record>', RECORDS)
    .option('--from-start', "the position before the record's moves, as in an exercise")
    .action(async (record: string, options: ArrangeOptions) =>
      (await import('../terminal/arrange.ts')).setUp(record, options),
    );
  for (const option of [...variantOptions(), levelOption(), ...tableOptions(), yesOption()]) setUp.addOption(option);
  onRig('tidy', 'have the robot take the stones off the board')
    .addOption(inSquaresOption())
    .addOption(yesOption())
    .action(async (options: ArrangeOptions) => (await import('../terminal/arrange.ts')).tidy(options));
  onRig('show', 'draw the board, and say how the game stands')
    .addArgument(jobArgument())
    .action(async (job: string | undefined, options: LabOptions) => (await load()).show(job, options));
  onRig('sgf', 'print the game as SGF')
    .addArgument(jobArgument())
    .action(async (job: string | undefined, options: LabOptions) => (await load()).sgf(job, options));
}

import { checkedBy, cornersIn } from '../../../../lib/terminal/options.ts';
import { Option } from 'commander';
import { isNamedAsFile } from '../../../../lib/terminal/inputs.ts';
import type { Offline } from '../../../../lib/terminal/offline.ts';
import { atStartUp, openCv } from '../../../../lib/terminal/start-up.ts';
import { type Hints, Preset, type Scene } from '../../schemas/scene.ts';
import type { TextFormat } from '../../think/text-formats.ts';
import { Members } from '../../members.ts';
import { looksLikeGameId } from '../../rules/grid.ts';
import { isLink } from '../../think/brought/link.ts';
import { isSavedGame } from '../../think/brought/saved-game.ts';
import { isSeedId } from '../../think/brought/seed.ts';
import type { Flags } from './answers.ts';

const vision = atStartUp(async () => {
  const [reading] = await Promise.all([import('../../see/read.ts'), openCv()]);
  return reading;
});
const answers = atStartUp(() => import('./answers.ts'));

const FORMATS = [...(await Members.load<TextFormat>('text-format')).values()];
const FORMAT_NAMES = FORMATS.map(({ name }) => name);

/** A mistyped file's name may be full of digits too, but it has other letters than x, and only one line. */
const isTyped = (argument: string) =>
  (argument.includes('\n') || !/[a-wyz]/i.test(argument)) &&
  FORMATS.some((format) => !format.isLoose && format.resembles(argument));

const isInPlace = (argument: string) =>
  [looksLikeGameId, isLink, isSavedGame, isTyped].some((is) => is(argument)) ||
  (isSeedId(argument) && !isNamedAsFile(argument));

const presetOption = () =>
  new Option('--preset <preset>', "the puzzle's size and level, such as 9x9n10, for what no picture shows").argParser(
    checkedBy(Preset),
  );

const solveOptions = () => [
  presetOption(),
  new Option('--hint', "give only a puzzle's next step, or the player's first mistake").conflicts(['gcode', 'format']),
  new Option('--gcode <out.gcode>', "write the puzzle's taps as a file of G-code"),
  new Option('--profile <profile>', 'for --gcode, the rig profile').env('TABLEHAND_PROFILE'),
  new Option(
    '--grid-mm <x,y,x,y,x,y,x,y>',
    "for --gcode, the grid's corners on the table, from its top left; otherwise the photo is the rig camera's",
  ).argParser(cornersIn),
];

const formats = (what: string) =>
  FORMAT_NAMES.length > 0
    ? { names: FORMAT_NAMES, help: `${FORMAT_NAMES.join(' or ')} prints ${what} in that form` }
    : undefined;

export default {
  usage: {
    read: { summary: 'the puzzle', options: () => [presetOption()], formats: formats('the clues') },
    solve: { summary: 'solve each puzzle', options: solveOptions, formats: formats('the answer') },
  },
  exclusive: ['gcode', 'hint'],
  misuse: ({ gcode, profile }, inputs) =>
    gcode && (inputs.length > 1 || !profile) && '--gcode takes one puzzle at a time, and needs --profile',
  async look({ bytes }, { game, size, corners, preset }) {
    const scene = await (await vision()).readPicture(bytes, { game, size, corners, preset });
    const games = [scene, ...(scene.alternatives ?? [])].map((reading) => reading.game);
    await atStartUp(async () => (await import('../../think/solvers.ts')).loadSolvers(games))();
    return scene;
  },
  read: async (scene, options) => (await answers()).answerReading(scene, options),
  solve: async (scene, options, photo) => (await answers()).solveScene(scene, options, photo),
  text: {
    // Some begin as a list of moves does: c6p4g10.
    recognises: (text) => looksLikeGameId(text) || isSeedId(text),
    inPlace: { name: 'a game ID, a seed ID, a link, a typed Sudoku', is: isInPlace },
    solve: async (text, options, input) => (await answers()).solveText(text, options, input),
  },
} satisfies Offline<Scene, Flags & Pick<Hints, 'preset'>>;

import { type Plugin, pluginOf } from '../../../contracts/games/installed.ts';
import { Failure } from '../../../contracts/messages/failure.ts';
import { rounded } from '../../../contracts/messages/geometry.ts';
import { formatOf } from '../../../lib/decoding/picture-formats.ts';
import { byFirstToKnow } from '../../../lib/games/recognise.ts';
import { decodeText } from '../../../lib/system/text.ts';
import { isFile, isNamedAsPicture, readPhoto, readPhotoOrText } from '../../../lib/terminal/inputs.ts';
import type { Answer, Offline, Photo, ReadOptions, SolveOptions } from '../../../lib/terminal/offline.ts';
import { writeOverlay } from '../../../lib/terminal/output-files.ts';
import { workingMs } from '../../../lib/terminal/start-up.ts';
import { forEachInput, print, printable, printJson } from '../../../lib/terminal/terminal.ts';

export type Games = Map<Plugin, Offline>;

/** A code fence from a chat, the line that tells Excel the separator, and the Ctrl-Z with which `copy` ends a file. */
const WRAPPING = /^(?:```\w*|sep=.)[ \t]*$|\cZ$/gm;

export async function read(games: Games, paths: string[], options: ReadOptions): Promise<void> {
  const debug = options.debug ? new (await import('./debug-folder.ts')).DebugFolder(options.debug) : undefined;
  return answerEach(paths, options, async (path) => {
    const photo = { path, bytes: await readPhoto(path) };
    const inspector = debug?.inspect(photo);
    return askInTurn(games, options, (plugin) => {
      const reading = () => readAs(games, plugin, photo, options);
      return inspector ? inspector.watch(plugin, reading, ({ fields }) => fields) : reading();
    }).finally(() => inspector && debug!.explain(path, inspector));
  });
}

export const readOne = (games: Games, photo: Photo, options: ReadOptions): Promise<Answer> =>
  askInTurn(games, options, (plugin) => readAs(games, plugin, photo, options));

const readAs = async (games: Games, plugin: Plugin, photo: Photo, options: ReadOptions) =>
  games.get(plugin)!.read(await look(games, plugin, photo, options), options);

export function solve(games: Games, inputs: string[], options: SolveOptions): Promise<void> {
  return answerEach(inputs, options, async (input) => {
    const isInPlace = !isFile(input) && [...games.values()].some(({ text }) => text?.inPlace?.is(input, options.game));
    const bytes = isInPlace ? Buffer.from(input) : await readPhotoOrText(input);
    const isPhoto = formatOf(bytes) || isNamedAsPicture(input);
    return (isPhoto ? solvePhoto : solveText)(games, { path: input, bytes }, options);
  });
}

const askInTurn = (
  games: Games,
  options: ReadOptions,
  ask: (plugin: Plugin, game: Offline) => Promise<Answer | undefined>,
) => byFirstToKnow(options.game, (plugin) => (games.has(plugin) ? ask(plugin, games.get(plugin)!) : undefined));

async function look(games: Games, plugin: Plugin, photo: Photo, options: ReadOptions): Promise<unknown> {
  const scene = await games.get(plugin)!.look(photo, options);
  refuseForeignOptions(games, plugin, options);
  return scene;
}

function solvePhoto(games: Games, photo: Photo, options: SolveOptions): Promise<Answer> {
  return askInTurn(games, options, async (plugin, game) => {
    if (!game.solve) return undefined;
    const answer = await game.solve(await look(games, plugin, photo, options), options, photo);
    if (!options.overlay) return answer;
    if (!answer.overlay) throw new Failure('bad-input', `--overlay is not for ${plugin.title}.`);
    await writeOverlay(options.overlay, photo.path, answer.overlay);
    return answer;
  });
}

function solveText(games: Games, { path, bytes }: Photo, options: SolveOptions): Promise<Answer> {
  if (options.overlay) throw new Failure('bad-input', '--overlay needs a photo to draw on.');
  const readers = (options.game ? [pluginOf(options.game)!] : [...games.keys()]).flatMap((plugin) => {
    const reader = games.get(plugin)!.text;
    return reader ? { plugin, reader } : [];
  });
  const text = readers
    .reduce((decoded, { reader }) => reader.decode?.(decoded, bytes) ?? decoded, decodeText(bytes))
    .replace(WRAPPING, '');
  const chosen = readers.find(({ reader }) => reader.recognises?.(text)) ?? readers[0];
  if (!chosen) throw new Failure('not-an-image', 'This is no picture, and the game is solved from pictures alone.');
  refuseForeignOptions(games, chosen.plugin, options);
  return chosen.reader.solve(text, options, path);
}

/** What was asked for would otherwise be left out without a word. */
function refuseForeignOptions(games: Games, plugin: Plugin, options: ReadOptions): void {
  const { format = 'text' } = options;
  const claims = ({ usage, exclusive = [] }: Offline) => [
    ...(exclusive as string[]).filter((name) => name in options).map((name) => `--${name}`),
    ...([usage.read, usage.solve].some((of) => of?.formats?.names.includes(format)) ? [`--format ${format}`] : []),
  ];
  const own = claims(games.get(plugin)!);
  for (const [other, game] of games) {
    const foreign = claims(game).find((claim) => !own.includes(claim));
    if (foreign) throw new Failure('bad-input', `${foreign} is for ${other.title}, not ${plugin.title}.`);
  }
}

function answerEach(inputs: string[], options: ReadOptions, work: (input: string) => Promise<Answer>): Promise<void> {
  const { json, format = 'text' } = options;
  return forEachInput(inputs, options, async (input) => {
    const began = workingMs();
    const { fields, text } = await work(input);
    if (json) printJson({ input, ...fields, ms: rounded(workingMs() - began, 1) });
    else print(inputs.length > 1 && format === 'text' ? `${printable(input)}\n${text()}\n` : text());
  });
}

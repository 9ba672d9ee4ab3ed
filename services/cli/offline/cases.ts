// `tablehand label` and `tablehand score`: a folder of pictures whose right readings are known.
import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import { count } from '../../../contracts/jobs/narration.ts';
import { Failure, isFailure, messageOf, type Problem, problemOf } from '../../../contracts/messages/failure.ts';
import type { Label } from '../../../contracts/pictures/label.ts';
import { filesOfCase, labelPathOf } from '../../../lib/cases/files.ts';
import { asLabel, labelsOf, tally, type Verdict, verdictOn } from '../../../lib/cases/labels.ts';
import { withPicture } from '../../../lib/decoding/pictures.ts';
import { decodeText } from '../../../lib/system/text.ts';
import { isFile, isNamedAsPicture, readInput, readPhoto } from '../../../lib/terminal/inputs.ts';
import type { Photo, ReadOptions } from '../../../lib/terminal/offline.ts';
import { writeOutput } from '../../../lib/terminal/output-files.ts';
import { answer, forEachInput, printable, progressBar, showProgress } from '../../../lib/terminal/terminal.ts';
import { type Games, readOne } from './read-and-solve.ts';

const MAX_LABEL_MB = 1;
const REFUSALS = [
  'no-grid',
  'unknown-game',
  'occluded',
  'unsure',
  'no-solution',
  'several-solutions',
  'unsupported',
] as const;

export interface LabelOptions extends ReadOptions {
  into: string;
  as?: string;
  none?: boolean;
}

export function label(games: Games, paths: string[], options: LabelOptions): Promise<void> {
  return forEachInput(paths, options, async (input) => {
    const photo = { path: input, bytes: await readPhoto(input) };
    await withPicture(photo.bytes, (image) => image.stats());
    const truth = await asLabel(await truthOf(games, photo, options));
    const files = filesOfCase(input === '-' ? 'stdin' : parse(input).name, photo.bytes, truth);
    const [picture, labelFile] = files.map(({ name }) => join(options.into, name)) as [string, string];
    const isRead = options.as === undefined && !options.none;
    if (isRead && existsSync(labelFile)) {
      throw new Failure('bad-input', `It has a label already, which may have been corrected: ${labelFile}.`);
    }
    await mkdir(options.into, { recursive: true }).catch((error: unknown) => {
      throw new Failure('bad-input', `The folder cannot be made (${messageOf(error)}).`);
    });
    for (const { name, bytes } of files) await writeOutput('The case', join(options.into, name), {}, bytes);
    const advice = isRead ? ', as it was read. Check it against the photo.' : '.';
    answer(options, { input, ...truth, files: [picture, labelFile] }, printable(`Labelled in ${labelFile}${advice}`));
  });
}

async function truthOf(games: Games, photo: Photo, options: LabelOptions): Promise<object> {
  const { as: position, game, size } = options;
  if (options.none) return { game: null };
  if (position === undefined) return (await readOne(games, photo, options)).fields;
  const labels = await labelsOf(game!);
  if (!labels.parse) throw new Failure('bad-input', `--as is not for ${game}; leave it out, and edit the label.`);
  const text = isFile(position) ? decodeText(await readInput(position, MAX_LABEL_MB)) : position;
  return labels.parse(text, { game: game!, size });
}

export interface Judged {
  verdict: Verdict;
  reading?: Label;
  error?: Problem;
}

/** Reads a picture as `tablehand read` does. It fails if the fault is the file's, or Tablehand's own. */
export async function judge(games: Games, photo: Photo, truth: Label, options: ReadOptions = {}): Promise<Judged> {
  const outcome = await readOne(games, photo, options).then(
    ({ fields }) => ({ reading: fields as Label }),
    (error: unknown) => {
      if (!isFailure(error, ...REFUSALS)) throw error;
      return { reading: undefined, error: { code: error.code, message: error.message } };
    },
  );
  return { verdict: await verdictOn(truth, outcome.reading), ...outcome };
}

export function score(games: Games, folders: string[], options: { json?: boolean; named?: boolean }): Promise<void> {
  return forEachInput(folders, options, async (input) => {
    const { labelled, unlabelled } = await picturesIn(input);
    const cases: (Judged & { file: string })[] = [];
    const broken: { file: string; error: Problem }[] = [];
    for (const [done, file] of labelled.entries()) {
      showProgress(`${progressBar(done, labelled.length)} ${file}`);
      const path = join(input, file);
      try {
        const truth = await readLabel(labelPathOf(path));
        const game = (options.named && truth.game) || undefined;
        const { reading, ...judged } = await judge(games, { path, bytes: await readPhoto(path) }, truth, { game });
        cases.push({
          file,
          ...judged,
          ...(reading && judged.verdict !== 'right' && { reading: await asLabel(reading) }),
        });
      } catch (error) {
        broken.push({ file, error: problemOf(error) });
      }
    }
    const totals = tally(cases);
    if (totals.wrong > 0 || broken.length > 0) process.exitCode = 1;
    const lines = [
      ...cases
        .filter(({ verdict }) => verdict !== 'right')
        .map(({ verdict, file, error, reading }) =>
          line(verdict, file, error?.message ?? `Read as ${JSON.stringify(reading)}`),
        ),
      ...broken.map(({ file, error }) => line('broken', file, error.message)),
      ...unlabelled.map((file) => line('skipped', file, 'It has no label.')),
      printable(
        `${input}: ${count(cases.length, 'case')}, ${totals.right} right, ${totals.refused} refused, ${totals.wrong} wrong.`,
      ),
    ];
    answer(options, { input, ...totals, cases, broken, unlabelled }, lines.join('\n'));
  });
}

const line = (verdict: string, file: string, detail: string) => printable(`${verdict.padEnd(8)} ${file}: ${detail}`);

async function picturesIn(folder: string): Promise<{ labelled: string[]; unlabelled: string[] }> {
  const names = await readdir(folder, { recursive: true }).catch(({ code }: NodeJS.ErrnoException) => {
    throw new Failure('bad-input', code === 'EACCES' ? 'The folder may not be read.' : 'There is no such folder.');
  });
  // macOS leaves a hidden file of the same name beside each one.
  const pictures = names.filter((name) => isNamedAsPicture(name) && !basename(name).startsWith('._')).sort();
  const all = new Set(names);
  const labelled = pictures.filter((name) => all.has(labelPathOf(name)));
  if (labelled.length === 0)
    throw new Failure('bad-input', 'It holds no labelled picture; "tablehand label" makes one.');
  return { labelled, unlabelled: pictures.filter((name) => !all.has(labelPathOf(name))) };
}

async function readLabel(path: string): Promise<Label> {
  const text = decodeText(await readInput(path, MAX_LABEL_MB));
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Failure('bad-input', `Its label is not JSON (${messageOf(error)}).`);
  }
  return asLabel(value);
}

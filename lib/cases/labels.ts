import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { pluginOf } from '../../contracts/games/installed.ts';
import { Failure, validate } from '../../contracts/messages/failure.ts';
import type { GridSize } from '../../contracts/pictures/grid-size.ts';
import { Label } from '../../contracts/pictures/label.ts';
import { loadFacet } from '../games/facets.ts';

export const VERDICTS = ['right', 'refused', 'wrong'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** A game's facet `label`. Without one, a label is a whole reading, less its pixels and its confidence. */
export interface Labels<Own extends Label = Label, Scene = Label> {
  /** It must drop the other fields of a reading. */
  schema: z.ZodType<Own>;
  /** Of a reading that names the right game. One that leaves out what it says it cannot see is `refused`. */
  judge(label: Own, reading: Scene): Verdict;
  /** From the text of a position, as `tablehand solve` takes it. */
  parse?(text: string, known: { game: string; size?: GridSize }): Own | Promise<Own>;
}

const NOT_LABELLED = ['input', 'ms', 'corners', 'picture', 'confidence', 'confidences'];

const PLAIN: Labels = {
  schema: Label.transform(
    (label) => Object.fromEntries(Object.entries(label).filter(([field]) => !NOT_LABELLED.includes(field))) as Label,
  ),
  judge: (label, reading) =>
    Object.keys(label).every((field) => isDeepStrictEqual(label[field], reading[field])) ? 'right' : 'wrong',
};

export async function labelsOf(game: string): Promise<Labels> {
  const plugin = pluginOf(game);
  if (!plugin) throw new Failure('bad-input', `The label names the game ${game}, which is not installed.`);
  return (await loadFacet<Labels>(plugin, 'label')) ?? PLAIN;
}

/** Checks a label, or makes one of a reading. */
export async function asLabel(value: unknown): Promise<Label> {
  const { game } = validate(Label, value, 'The label', 'bad-input');
  return game === null ? { game } : validate((await labelsOf(game)).schema, value, 'The label', 'bad-input');
}

/** There is no `reading` of a picture that was refused. */
export async function verdictOn(label: Label, reading: Label | undefined): Promise<Verdict> {
  if (label.game === null) return reading ? 'wrong' : 'right';
  if (!reading) return 'refused';
  return reading.game === label.game ? (await labelsOf(label.game)).judge(label, reading) : 'wrong';
}

export const tally = (cases: { verdict: Verdict }[]): Record<Verdict, number> =>
  Object.fromEntries(VERDICTS.map((one) => [one, cases.filter(({ verdict }) => verdict === one).length])) as Record<
    Verdict,
    number
  >;

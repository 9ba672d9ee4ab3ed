// What a game from outside must get right before it joins the others.
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import { FIELD_PARTS, type Fields, type GameDefinition } from '../../contracts/games/definition.ts';
import { type InstalledGame, isCommonField, type Plugin } from '../../contracts/games/installed.ts';
import { PAGE_NAMES } from '../../contracts/games/listing.ts';
// Loading a message is what reserves the names of its common fields.
import '../../contracts/lab/operator.ts';
import { Failure, validate } from '../../contracts/messages/failure.ts';
import { Name } from '../../contracts/messages/names.ts';
import { PROGRAM_ROLES } from '../../contracts/programs/program.ts';
import '../../contracts/rig/profile.ts';
import { ToolType } from '../../contracts/rig/tool.ts';
import * as commonSubjects from '../../contracts/subjects/index.ts';
import { printable } from '../system/printable.ts';

const Schema = z.instanceof(z.ZodType, { error: 'expected a schema, made with the z that tablehand exports' });
const Field = Schema.refine((schema) => schema.safeParse(undefined).success, 'must be optional');
/** Only an errand's whole schema, and a fault that `simulate` gives a default, may be required. */
const fieldsIn = (part: string) =>
  z.record(z.string(), ['errands', 'faults'].includes(part) ? Schema : Field).optional();

const Definition = z.strictObject({
  name: Name,
  title: z.string().refine((title) => title !== '' && title === printable(title), 'expected one line of text'),
  tool: ToolType,
  canReferee: z.boolean().optional(),
  taps: z.boolean().optional(),
  isForTwo: z.boolean().optional(),
  duel: z.strictObject({ settings: Schema, levels: z.int().min(0), request: z.function() }).optional(),
  fields: z.strictObject(Object.fromEntries(FIELD_PARTS.map((part) => [part, fieldsIn(part)]))).optional(),
  entries: Schema.optional(),
  passedOn: z.array(z.string()).optional(),
  subjects: z
    .object({})
    .catchall(z.object({ subject: z.string().startsWith('tablehand.') }))
    .optional(),
  questions: z
    .object({})
    .catchall(
      z.object({ kind: z.string(), role: z.enum(PROGRAM_ROLES), summary: z.string(), request: Schema, answer: Schema }),
    )
    .optional(),
  setUpFor: z.function().optional(),
  placesOn: z.function().optional(),
  begin: z.function().optional(),
  advance: z.function().optional(),
  phaseOf: z.function().optional(),
  vetDeal: z.function().optional(),
} satisfies Record<keyof GameDefinition, z.ZodType>);

/** Its family checks the rest. */
const Member = z.object({
  name: Definition.shape.name,
  title: Definition.shape.title,
  family: z.object({ folder: z.url() }),
});

/** Fails unless the game is well defined, and claims nothing that Tablehand or one of the others has. */
export function vetGame(game: InstalledGame, others: InstalledGame[]): void {
  const what = `The game in ${fileURLToPath(game.folder)}`;
  validate(game.plugin.folder === game.folder ? Definition : Member, game.definition, what, 'invalid-config');
  const clashes = clashesOf(game, others);
  if (clashes.length > 0) throw new Failure('invalid-config', `${what} is invalid: ${clashes.join('; ')}.`);
}

const subjectsIn = (contracts: object = {}) =>
  Object.values(contracts).map(({ subject }: { subject?: string }) => subject);

/** The request that plays a simulated game holds both its settings and its deal. */
const ONE_REQUEST: (keyof Fields)[] = ['settings', 'deal'];

const hasField = ({ fields }: Plugin, part: keyof Fields, key: string) =>
  (ONE_REQUEST.includes(part) ? ONE_REQUEST : [part]).some((each) => fields?.[each]?.[key]);

function clashesOf({ name, plugin: own }: InstalledGame, others: InstalledGame[]): string[] {
  // The members of a family share its fields and subjects.
  const { fields, subjects }: Partial<Plugin> = others.some(({ plugin }) => plugin === own) ? {} : own;
  const claim = (what: string, isCommon: boolean, isHeldBy: (other: InstalledGame) => boolean) => {
    const holder = isCommon ? 'Tablehand' : others.find(isHeldBy)?.plugin.title;
    return holder ? [`${what} is taken by ${holder}`] : [];
  };
  return [
    ...claim(
      `the name "${name}"`,
      PAGE_NAMES.some((page) => page === name),
      (other) => [other.name, other.plugin.name].includes(name),
    ),
    ...FIELD_PARTS.flatMap((part) =>
      Object.keys(fields?.[part] ?? {}).flatMap((key) =>
        claim(`fields.${part}.${key}`, isCommonField(part, key), ({ plugin }) => hasField(plugin, part, key)),
      ),
    ),
    ...subjectsIn(subjects).flatMap((subject) =>
      claim(`the subject ${subject}`, subjectsIn(commonSubjects).includes(subject), ({ plugin }) =>
        subjectsIn(plugin.subjects).includes(subject),
      ),
    ),
  ];
}

// The manual's reference pages, from the same definitions that the product runs on.
import type { Command, Option } from 'commander';
import { z } from 'zod';
import { plugins } from '../../contracts/games/installed.ts';
import { CommonEntry } from '../../contracts/jobs/job.ts';
import { ERROR_CODES, REMEDIES } from '../../contracts/messages/failure.ts';
import { SERVICES } from '../../contracts/messages/names.ts';
import { ACCESS } from '../../contracts/people/access.ts';
import { MachineProfile } from '../../contracts/rig/profile.ts';
import { contracts } from '../../contracts/subjects/asyncapi.ts';
import { code, fieldsOf, listed, type Schema, table, valuesOf, variantsOf } from './schemas.ts';

interface Operation {
  summary?: string;
  'x-access'?: string;
  parameters?: { name: string; in: string; required?: boolean }[];
  requestBody?: { content: Record<string, { schema: Schema }> };
}

export interface OpenApi {
  paths: Record<string, Record<string, Operation>>;
}

export const schemaOf = (schema: z.ZodType) => z.toJSONSchema(schema, { io: 'input' }) as Schema;

const page = (title: string, ...parts: string[]) =>
  `${[`# ${title}`, '<!-- Written by scripts/reference. -->', ...parts].join('\n\n')}\n`;

/** By the name of each page's file. */
export const referencePages = (program: Command, api: OpenApi): Record<string, string> => ({
  commands: commandsPage(program),
  routes: routesPage(api),
  subjects: subjectsPage(),
  profile: profilePage(),
  errors: page(
    'Errors',
    table(
      ['Code', 'Meaning'],
      Object.entries(ERROR_CODES).map(([name, meaning]) => [code(name), meaning]),
    ),
    "A failure's `remedy` lists what a person can do about it, each as an `action`, and sometimes what it is `of`.",
    table(
      ['Action', 'Meaning'],
      Object.entries(REMEDIES).map(([name, meaning]) => [code(name), meaning]),
    ),
  ),
});

/** A flag that several commands share is explained where it first appears. */
function commandsPage(program: Command): string {
  const explained = new Set<string>();
  const isNew = ({ flags, description }: Option) => explained.size < explained.add(flags + description).size;
  function sections(command: Command, name: string): string[] {
    const words = command.registeredArguments.map((word) =>
      (word.required ? word.name() : `[${word.name()}]`).toUpperCase(),
    );
    const options = command.options.filter(({ hidden }) => !hidden);
    const fresh = options.filter(isNew);
    const known = options.filter((option) => !fresh.includes(option)).map(({ long }) => long!);
    const isService = (SERVICES as readonly string[]).includes(name);
    const flags =
      known.length === 0
        ? ''
        : isService
          ? ' It takes the flags of `up` that concern it.'
          : ` Flags as above: ${listed(known)}.`;
    return [
      `## ${name}`,
      `${code(['tablehand', name, ...words].join(' '))}: ${command.description()}.${flags}`,
      ...(fresh.length > 0 ? [table(['Flag', 'Meaning'], fresh.map(flagRow))] : []),
      ...command.commands.flatMap((below) => sections(below, `${name} ${below.name()}`)),
    ];
  }
  return page('Commands', ...program.commands.flatMap((command) => sections(command, command.name())));
}

function flagRow({ flags, description, argChoices, defaultValue }: Option): string[] {
  const usual =
    defaultValue === undefined || typeof defaultValue === 'boolean' ? '' : `; ${code(defaultValue)} by default`;
  return [code(flags), `${description}${argChoices ? `: ${listed(argChoices)}` : ''}${usual}`];
}

export function takenBy({ parameters = [], requestBody }: Operation): string[] {
  const query = parameters.filter((each) => each.in === 'query').map(({ name }) => `?${name}`);
  return [...query, ...fieldsOf(requestBody?.content['application/json']?.schema)];
}

function routesPage({ paths }: OpenApi): string {
  const rows = Object.entries(paths)
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => [
        code(`${method.toUpperCase()} ${path}`),
        operation.summary ?? '',
        operation['x-access'] ?? '',
        listed(takenBy(operation)),
      ]),
    );
  const legend = '`?name` goes in the query, and the others in a JSON body, where `name?` is optional.';
  return page(
    'Routes',
    `${legend} \`/openapi.json\` has the full schemas.`,
    table(['Route', 'Does', 'For', 'Takes'], rows),
    '## Access',
    table(['For', 'Means'], Object.entries(ACCESS)),
  );
}

export function entrySchemas(): [owner: string, entry: Schema][] {
  const owners = [{ title: 'All', entries: CommonEntry }, ...plugins()];
  return owners.flatMap(({ title, entries }) =>
    entries ? variantsOf(schemaOf(entries)).map((entry): [string, Schema] => [title, entry]) : [],
  );
}

function subjectsPage(): string {
  const all = Object.values(contracts()).sort((one, other) => (one.subject < other.subject ? -1 : 1));
  const fields = (schema: z.ZodType) => listed(fieldsOf(schemaOf(schema)));
  const isJob = (schema: z.ZodType) => fieldsOf(schemaOf(schema)).includes('gesturesMade');
  const requests = all.flatMap((call) =>
    'request' in call
      ? [
          [
            code(call.subject),
            call.summary,
            call.access,
            fields(call.request),
            isJob(call.reply) ? 'The job' : fields(call.reply),
            `${call.deadlineMs / 1000} s`,
          ],
        ]
      : [],
  );
  const topics = all.flatMap((topic) =>
    'message' in topic
      ? [
          [
            code(topic.subject),
            topic.summary,
            topic.access,
            topic.subject.includes('.job.') ? 'See below' : fields(topic.message),
          ],
        ]
      : [],
  );
  const questions = plugins()
    .flatMap(({ questions = {} }) => Object.values(questions).sort((one, other) => (one.kind < other.kind ? -1 : 1)))
    .map(({ kind, role, summary, request, answer }) => [code(kind), role, summary, fields(request), fields(answer)]);
  const entries = entrySchemas().map(([owner, entry]) => [
    code(entry.properties!.type!.const),
    owner,
    listed(fieldsOf(entry).filter((name) => name !== 'type')),
  ]);
  return page(
    'Subjects',
    'A field that ends in `?` is optional. `tablehand asyncapi` prints the full schemas. "For" says [which accounts](routes.md#access) may use a subject.',
    '## Requests',
    table(['Subject', 'Does', 'For', 'Request', 'Reply', 'Deadline'], requests),
    '## Events and logs',
    table(['Subject', 'Says', 'For', 'Fields'], topics),
    '## Questions to programs',
    table(['Kind', 'Role', 'Asks', 'Request', 'Answer'], questions),
    '## Journal entries',
    table(['Type', 'Game', 'Fields'], entries),
  );
}

function profilePage(): string {
  const rows = new Map<string, string[]>();
  function add(path: string, schema: Schema): void {
    const variants = variantsOf(schema);
    const [, values = '', usual = '', meaning = ''] = rows.get(path) ?? [];
    const inner = variants.flatMap(({ properties = {} }) => Object.entries(properties));
    // A place or an output is told in one row.
    const isPlain = inner.every(([name]) => /^([xyz]Mm|pin|duty|hertz)$/.test(name)) || path.startsWith('forGames');
    const shape =
      isPlain && inner.length > 0 && !path.startsWith('forGames')
        ? code(`{ ${inner.map(([name]) => name).join(', ')} }`)
        : '';
    const all = [...new Set([...values.split(', '), ...valuesOf(schema).split(', ')].filter(Boolean))].join(', ');
    const cells = [
      values.includes('{') ? values : [all, shape].filter(Boolean).join(', '),
      schema.default === undefined || shape ? usual : code(schema.default),
      meaning || (schema.description ?? ''),
    ];
    if (path && cells.some(Boolean)) rows.set(path, [code(path), ...cells]);
    if (!isPlain) for (const [name, field] of inner) add(path ? `${path}.${name}` : name, field);
  }
  add('', schemaOf(MachineProfile));
  return page(
    'The rig profile',
    'The files in [`infra/rigs`](../../infra/rigs) show these in use. A rig with no machine has only `version`, `name`, `camera` and ' +
      '`gantry: { driver: manual }`. An output is a line of G-code, a list of them, or on the Pi frame a pin.',
    table(['Field', 'Values', 'Default', 'Meaning'], [...rows.values()]),
  );
}

// The manual is true of today's product, and what the first release's manual showed is still there.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { CommonEntry } from '../contracts/jobs/job.ts';
import { Envelope } from '../contracts/messages/envelope.ts';
import { ERROR_CODES } from '../contracts/messages/failure.ts';
import { contracts } from '../contracts/subjects/asyncapi.ts';
import { startPrivateLab } from '../scripts/benchmarks/labs/private-lab.ts';
import { PYTHON_MODELS, pythonModels } from '../scripts/clients/python-models.ts';
import { entrySchemas, referencePages, schemaOf, takenBy } from '../scripts/docs/reference.ts';
import { fieldsOf } from '../scripts/docs/schemas.ts';
import { addAllCommands } from '../services/cli/commands/all.ts';
import { pages, read, shellLinesOf } from './support/manual.ts';

async function wholeProgram() {
  const program = new Command('tablehand').exitOverride();
  await addAllCommands(program);
  return program;
}

let lab, api;
beforeAll(async () => {
  lab = await startPrivateLab([]);
  api = await (await fetch(`${lab.consoleUrl}/openapi.json`)).json();
});
afterAll(() => lab.close());

test.each(pages)('every command in %s is one that the command line takes', async (page) => {
  for (const line of shellLinesOf(page)) {
    const [, typed] =
      /^(?:\w+=\S+ )*(?:scripts\/)?tablehand (.*)/.exec(line.replace('scripts/start', 'tablehand up')) ?? [];
    if (!typed) continue;
    const program = await wholeProgram();
    const disarm = (command) => [command.action(() => {}), ...command.commands.map(disarm)];
    program.commands.forEach(disarm);
    const words = typed.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
    await expect(program.parseAsync(words, { from: 'user' }), line).resolves.toBe(program);
  }
});

test('the reference is up to date; scripts/reference writes it', async () => {
  for (const [name, text] of Object.entries(referencePages(await wholeProgram(), api))) {
    expect(read(`docs/reference/${name}.md`)).toBe(text);
  }
});

test("the Python client's models are up to date; scripts/reference writes them", () => {
  expect(read(join(...PYTHON_MODELS))).toBe(pythonModels());
});

test('the example message keeps its contract', () => {
  const example = JSON.parse(/```json(.*?)```/s.exec(read('docs/extend/programs.md'))[1]);
  expect(Envelope.extend({ data: CommonEntry }).parse(example)).toEqual(example);
});

test('the code in the tutorial on games is that of the example', () => {
  const quoted = [...read('docs/extend/a-game.md').matchAll(/```ts\n\/\/ (\S+)\n(.*?)```/gs)];
  expect(quoted.length).toBeGreaterThan(4);
  for (const [, file, text] of quoted) {
    const source = read(`examples/noughts-and-crosses/${file}`).replace(/^ +/gm, '');
    for (const piece of text.replace(/^ +/gm, '').split('// …\n')) expect(source).toContain(piece);
  }
});

test.each(pages)('the links in %s lead somewhere', (page) => {
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
  const isBroken = (link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    if (!existsSync(target)) return true;
    return anchor && !new RegExp(`^#+ ${anchor.replaceAll('-', '[ -]')}$`, 'mi').test(read(target));
  };
  expect(links.filter(isBroken)).toEqual([]);
});

describe('what release 0.1.0 documented is still there:', () => {
  const { commands, routes, subjects, entries, codes } = parse(read('tests/formats/documented-1.yaml'));
  const names = (fields) => fields.map((field) => field.replace(/\?$/, ''));
  const lost = (before, now) =>
    Object.entries(before).flatMap(([name, parts]) =>
      now(name) ? parts.filter((part) => !now(name).includes(part)).map((part) => `${name} ${part}`) : name,
    );

  test('commands and their flags', async () => {
    const program = await wholeProgram();
    const below = (command, word) => command?.commands.find((each) => [each.name(), ...each.aliases()].includes(word));
    expect(
      lost(commands, (name) =>
        name
          .split(' ')
          .reduce(below, program)
          ?.options.map(({ long }) => long),
      ),
    ).toEqual([]);
  });

  test('routes and what they take', () => {
    const takes = (route) => {
      const [method, path] = route.split(' ');
      const operation = api.paths[path]?.[method.toLowerCase()];
      return operation && names(takenBy(operation));
    };
    expect(lost(routes, takes)).toEqual([]);
  });

  test.each(['takes', 'gives'])('subjects, and what each %s', (side) => {
    const before = Object.fromEntries(Object.entries(subjects).map(([subject, sides]) => [subject, sides[side]]));
    const now = (subject) => {
      const found = Object.values(contracts()).find((contract) => contract.subject === subject);
      const schema = side === 'takes' ? found?.request : (found?.reply ?? found?.message);
      return found && (schema ? names(fieldsOf(schemaOf(schema))) : []);
    };
    expect(lost(before, now)).toEqual([]);
  });

  test('journal entries and error codes', () => {
    const now = new Map(entrySchemas().map(([, entry]) => [entry.properties.type.const, names(fieldsOf(entry))]));
    expect(lost(entries, (type) => now.get(type))).toEqual([]);
    expect(Object.keys(ERROR_CODES)).toEqual(expect.arrayContaining(codes));
  });
});

// What a release offers and what it has stored stay usable. The gateway's routes are checked in gateway.test.ts.
import { readFileSync } from 'node:fs';
import { jetstream } from '@nats-io/jetstream';
import { Command } from 'commander';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { asyncApiDocument } from '../contracts/subjects/asyncapi.ts';
import { Invitations } from '../games/gomoku/serve/friends/invitations.ts';
import { loadJob, readJournal } from '../lib/storage/journal.ts';
import { loadMeasured } from '../lib/storage/measured.ts';
import { openStorage } from '../lib/storage/storage.ts';
import { addAllCommands } from '../services/cli/commands/all.ts';
import { connectBus, privateBroker } from './support/broker.ts';
import { breaksOf, parseBaseline, printBaseline } from './support/interface/baseline.ts';
import { breaksBetween } from './support/interface/compare.ts';
import { describeBus, describeCommands, describeRoutes, structureOf } from './support/interface/describe.ts';

const document = asyncApiDocument('0');

describe('the interface', () => {
  test('of the bus, with its error codes, has only been added to', () => {
    expect(breaksOf('bus', describeBus(document))).toEqual([]);
  });

  test('of the command line has only been added to', () => {
    const program = new Command('tablehand');
    addAllCommands(program);
    expect(breaksOf('commands', describeCommands(program))).toEqual([]);
  });

  test('is read from a baseline as it was written', () => {
    const { solvePuzzle, settleScene } = document.operations;
    const bus = describeBus({ ...document, operations: { solvePuzzle, settleScene } });
    expect(printBaseline(bus)).toContain('["@');
    expect(parseBaseline(printBaseline(bus))).toEqual(bus);
  });
});

describe('the comparison', () => {
  const [text, whole] = [z.string(), z.int()];
  const withA = (a, more) => z.object({ a, ...more });
  const kind = (name, more) => z.object({ type: z.literal(name), ...more });
  const kinds = (...options) => z.discriminatedUnion('type', options);
  const breaks = (side, ...schemas) =>
    breaksBetween(...schemas.map((one) => ({ x: { [side]: structureOf(z.toJSONSchema(one, { io: 'input' })) } })));

  test.each([
    ['an optional field', withA(text), withA(text, { b: text.optional() }), '', ''],
    ['a required field', withA(text), withA(text, { b: text }), '.b is now required', ''],
    ['a lost field', withA(text.optional()), z.object({}), '.a is gone', '.a is gone'],
    ['a field made optional', withA(text), withA(text.optional()), '', '.a is no longer promised'],
    ['a lost default', withA(text.default('')), withA(text.optional()), '', '.a is no longer promised'],
    ['a field made nullable', withA(text), withA(text.nullable()), '', 'was string, and is null'],
    ['another type', z.array(text), z.array(whole), 'was string', 'was string'],
    ['fractions', whole, z.number(), '', 'was integer'],
    ['a new value', z.enum(['a']), z.enum(['a', 'b']), '', ''],
    ['a lost value', z.enum(['a', 'b']), z.enum(['a', 'c']), 'lost "b"', 'lost "b"'],
    ['a value made nullable', z.enum(['a']), z.enum(['a']).nullable(), '', 'may now be null'],
    ['a list of values', text, z.enum(['a']), 'by its enum', ''],
    ['a lower limit', whole.max(9), whole.max(8), 'by its maximum', ''],
    ['a higher limit', whole.max(9), whole.max(10), '', ''],
    ['a least length', text, text.min(1), 'by its minLength', ''],
    ['a pattern', z.record(text, text), z.record(text, text.regex(/a/)), 'by its pattern', ''],
    ['strictness', z.object({}), z.strictObject({}), 'by its strict', ''],
    ['a change in a tuple', z.tuple([text, text]), z.tuple([text, whole]), '[1] was', '[1] was'],
    ['a new kind', kinds(kind('a'), kind('b')), kinds(kind('c'), kind('b'), kind('a')), '', ''],
    ['a lost kind', kinds(kind('a'), kind('b')), kinds(kind('a'), kind('c')), 'lost "b"', 'lost "b"'],
    ["a kind's lost field", kinds(kind('a', { n: whole }), kind('b')), kinds(kind('a'), kind('b')), '.n is', '.n is'],
  ])('judges %s in a request and in a reply', (_name, before, now, ...words) => {
    const expected = words.map((word) => (word ? [expect.stringContaining(word)] : []));
    expect([breaks('takes', before, now), breaks('gives', before, now)]).toEqual(expected);
  });

  test('notices a lost subject and a lost error code', () => {
    const { channels, operations } = document;
    const offering = (codes, kept) => describeBus({ info: { 'x-error-codes': codes }, channels, operations: kept });
    const before = offering({ unsure: '', timeout: '' }, [operations.solvePuzzle]);
    expect(breaksBetween(before, offering({ timeout: '' }, []))).toEqual([
      'error codes gives has lost "unsure"',
      `${channels.solvePuzzle.address} is gone`,
    ]);
  });

  test('notices a lost route and a newly required parameter', () => {
    const route = (required) => ({ parameters: [{ in: 'query', name: 'n', schema: {}, required }], responses: {} });
    const [before, now] = [{ get: route(false), put: route(false) }, { get: route(true) }];
    expect(breaksBetween(...[before, now].map((methods) => describeRoutes({ paths: { '/a': methods } })))).toEqual([
      'GET /a takes.query n is now required',
      'PUT /a is gone',
    ]);
  });

  test('notices a lost command, a lost flag and a newly required argument', () => {
    const [before, now] = [new Command('t'), new Command('t')];
    before.command('go').alias('run').option('--fast');
    now.command('go').argument('<where>').option('--slow');
    expect(breaksBetween(describeCommands(before), describeCommands(now))).toEqual([
      't go takes.argument 1 is now required',
      't go takes.--fast is gone',
      't run is gone',
    ]);
  });
});

describe('stored data', () => {
  const sample = (name) => readFileSync(`tests/formats/${name}`, 'utf8');
  const messages = sample('journals-1.jsonl').trimEnd().split('\n').map(JSON.parse);
  const later = { code: expect.any(String), message: expect.stringMatching(/version 2.*upgrade Tablehand/) };
  let broker, bus, storage;
  const store = (subject, envelope) => jetstream(bus.nats).publish(subject, JSON.stringify(envelope));

  beforeAll(async () => {
    broker = await privateBroker();
    await broker.start();
    bus = await connectBus(broker.url);
    storage = await openStorage(bus.nats);
  });
  afterAll(async () => {
    await bus.close();
    await broker.close();
  });

  test('journals of version 1 open whole, and add up to their jobs', async () => {
    for (const { subject, envelope } of messages) await store(subject, envelope);
    const entries = [];
    for await (const entry of readJournal(bus, {})) entries.push(entry);
    expect(entries).toMatchObject(messages.map(({ envelope: { job, time, data } }) => ({ job, time, event: data })));
    const jobs = await Promise.all([...new Set(entries.map(({ job }) => job))].map((job) => loadJob(bus, { job })));
    expect(jobs).toMatchObject([
      { game: 'unruly', outcome: 'solved' },
      { game: 'gomoku', outcome: 'won', match: { resigned: true } },
      { game: 'sticks', clearing: { pile: { sticks: { length: 3 } } } },
    ]);
  });

  test('an invitation of version 1 opens whole, and its link still admits', async () => {
    const stored = JSON.parse(sample('invitation-1.json'));
    await storage.invitations.put('old', JSON.stringify(stored));
    const invitations = new Invitations(storage.invitations);
    expect(await invitations.find('old')).toEqual(stored);
    expect(await invitations.admit(`old.${stored.secrets.spectator}`)).toMatchObject({ role: 'spectator' });
  });

  test('a journal, a calibration or an invitation of a later version is refused as such', async () => {
    await store('tablehand.event.sim.job.new.queued', { ...messages[0].envelope, job: 'new', v: 2 });
    await expect(loadJob(bus, { job: 'new' })).rejects.toMatchObject(later);
    for (const bucket of [storage.calibrations, storage.invitations]) await bucket.put('new', '{"version":2}');
    await expect(loadMeasured(storage, 'new')).rejects.toMatchObject(later);
    await expect(new Invitations(storage.invitations).find('new')).rejects.toMatchObject(later);
  });
});

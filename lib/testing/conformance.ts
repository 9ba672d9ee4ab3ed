// What the hosts count on in every game. Each check throws if it fails, so any test runner can run it.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import type { InstalledGame } from '../../contracts/games/installed.ts';
import { advanceJob, Job, type JobEvent } from '../../contracts/jobs/job.ts';
import type { Words } from '../../contracts/jobs/narration.ts';
import { validate } from '../../contracts/messages/failure.ts';
import { findFacet, loadFacet } from '../games/facets.ts';
import type { See } from '../imaging/see.ts';
import type { Simulation } from '../simulation/facet.ts';
import type { Terminal } from '../terminal/facets.ts';
import type { Think } from '../work/think.ts';
import { FakeTable } from './fake-table.ts';
import { type Folder, gameIn, overTheWire } from './under-test.ts';

export interface Check {
  name: string;
  run: () => Promise<void>;
}

/** For example: `for (const { name, run } of conformance(new URL('.', import.meta.url))) test(name, run);` */
export const conformance = (folder: Folder): Check[] =>
  Object.entries(CHECKS).map(([name, check]) => ({ name, run: async () => check(await gameIn(folder)) }));

/** A job can be asked, paused, resumed and given up before its game has recorded anything. */
const SHORT_LIFE: JobEvent[] = [
  { type: 'running' },
  { type: 'asked', need: 'clear-view', instruction: 'Take your hand away.' },
  { type: 'paused', reason: { code: 'paused', message: 'A person paused the job.' } },
  { type: 'running' },
  { type: 'ended', outcome: 'stopped' },
];

function* shortLifeOf({ name }: InstalledGame) {
  let job: Job | undefined;
  for (const event of [{ type: 'queued', game: name } as const, ...SHORT_LIFE]) {
    const entry = { rig: 'fake', job: 'test', time: new Date(0).toISOString(), event };
    const before = structuredClone(job);
    const after = advanceJob(job, entry)!;
    assert.deepEqual(job, before, `"advance" changes the job that it is given, on "${event.type}".`);
    assert.deepEqual(advanceJob(job, entry), after, `The entry "${event.type}" does not always give the same job.`);
    yield { event, job: (job = after) };
  }
}

const FACETS = [
  'index',
  'see',
  'think',
  'play',
  'simulate',
  'serve',
  'label',
  'pictures',
  'bench',
  'show/words',
  'show/terminal',
];

function* sourcesIn(folder: string, part = ''): Generator<{ path: string; text: string }> {
  for (const entry of readdirSync(join(folder, part), { withFileTypes: true })) {
    const path = part + entry.name;
    if (entry.isDirectory() && entry.name !== 'node_modules') yield* sourcesIn(folder, `${path}/`);
    else if (/\.[jt]sx?$/.test(path)) yield { path, text: readFileSync(join(folder, path), 'utf8') };
  }
}

const CHECKS: Record<string, (game: InstalledGame) => void | Promise<void>> = {
  'its index is valid, and its schemas can be published'({ plugin: { fields = {}, entries, subjects = {} } }) {
    const holders = [Object.values(fields) as object[], Object.values(subjects), { entries }].flat();
    const schemas = holders.flatMap((holder) => Object.values(holder) as unknown[]);
    for (const schema of schemas) if (schema instanceof z.ZodType) z.toJSONSchema(schema, { io: 'input' });
  },

  // Every facet is optional, so a host takes a misspelt one for none.
  'no facet is misnamed'({ plugin }) {
    const sources = [...sourcesIn(fileURLToPath(plugin.folder))];
    for (const { path, text } of sources) {
      const name = /^((?:show\/)?[\w-]+)\.[jt]s$/.exec(path)?.[1];
      if (!name || FACETS.includes(name) || !text.includes('export default')) continue;
      const isImported = sources.some((other) => other.text.includes(`/${path.split('/').at(-1)}`));
      assert.ok(isImported, `Nothing loads ${path}. The facets are ${FACETS.join(', ')}.`);
    }
  },

  'its journal always adds up to the same job, which crosses the bus whole'(game) {
    for (const { job } of shortLifeOf(game)) {
      const arrived = validate(Job, overTheWire(job), 'The job');
      assert.deepEqual(arrived, overTheWire(job), 'The job has a field that "fields.job" does not declare.');
    }
  },

  async 'see and think serve its subjects of vision and the solver, and no others'({ plugin }) {
    const subjects = Object.values(plugin.subjects ?? {}).map(({ subject }) => subject);
    for (const [facet, service] of Object.entries({ see: 'vision', think: 'solver' })) {
      const tasks = (await loadFacet<See | Think>(plugin, facet))?.tasks ?? [];
      const served = tasks.map(({ contract }) => contract.subject).sort();
      const prefix = `tablehand.rpc.${service}.`;
      for (const subject of served) assert.ok(subject.startsWith(prefix), `${subject} must begin with ${prefix}`);
      const declared = subjects.filter((subject) => subject.startsWith(prefix)).sort();
      assert.deepEqual(
        served,
        declared,
        `"${facet}" serves [${served.join()}], but the index has [${declared.join()}].`,
      );
    }
  },

  async 'play looks before it moves, and lets a pause pass'(game) {
    if (!findFacet(game.plugin.folder, 'play')) return;
    const tried: string[] = [];
    const table = new FakeTable(game, {
      before({ type }, table) {
        tried.push(type);
        if (tried.length > 1) assert.fail('It goes on after a pause.');
        table.pause();
      },
    });
    await table.play();
    assert.deepEqual(tried, ['look'], 'It does not begin with a look.');
    assert.equal(table.job.error?.code, 'paused', 'It catches the pause.');
  },

  async 'simulate can deal and be drawn'({ plugin }) {
    const simulation = await loadFacet<Simulation>(plugin, 'simulate');
    for (const member of simulation ? (['deal', 'scenery'] as const) : []) {
      assert.equal(typeof simulation![member], 'function', `It has no "${member}".`);
    }
  },

  async 'show can tell and draw a job that has hardly begun'(game) {
    const words = await loadFacet<Words>(game.plugin, 'show/words');
    const terminal = await loadFacet<Terminal>(game.plugin, 'show/terminal');
    if (words) assert.equal(typeof words.narrate, 'function', '"show/words" has no "narrate".');
    for (const { event, job } of shortLifeOf(game)) {
      validate(z.string().optional(), words?.narrate(event, job), 'What "narrate" returns');
      validate(z.array(z.string()).optional(), terminal?.draw?.(job), 'What "draw" returns');
    }
  },
};

// Games that lie in a folder with no package, no node_modules and no build.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { CLI, run } from '../scripts/benchmarks/labs/private-lab.ts';

const root = mkdtempSync(join(tmpdir(), 'tablehand games #'));
afterAll(() => rmSync(root, { recursive: true }));

function tablehandAmong(files, games, args) {
  const cwd = mkdtempSync(join(root, 'case-'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  return run(CLI, args, { cwd, env: { TABLEHAND_GAMES: games } });
}

const index = (name, more = '') => `import { defineGame, z } from 'tablehand';
export default defineGame({ name: '${name}', title: 'Mine', tool: 'stylus', ${more} });`;

test('games in TypeScript, in JavaScript and in a package all get the running installation', async () => {
  const files = {
    'package.json': '{ "type": "commonjs" }',
    'node_modules/tablehand/index.js': 'throw new Error("Another copy was loaded.");',
    'node_modules/@club/nim/index.ts': index('nim'),
    'plain/index.js': index('hex'),
    'typed/index.ts': index('dots'),
    'typed/show/commands/hello.ts': `import { Failure } from 'tablehand';
      enum Code { Usage = 'invalid-config' }
      const hello = (): never => {
        console.log(process.env.TABLEHAND_GAMES);
        throw new Failure(Code.Usage, 'Hello.');
      };
      export default { define: (command: any) => command.action(hello) };`,
  };
  const { status, stdout, stderr } = await tablehandAmong(files, 'typed, ./plain/,@club/nim,typed,', ['hello']);
  // Only the installation's own Failure gives this status.
  expect([status, stderr]).toEqual([2, 'Hello.\n']);
  expect(stdout).toMatch(/^\/.+\/typed,\/.+\/plain,\/.+\/node_modules\/@club\/nim\n$/);
});

test("a puzzle from outside joins the puzzles' family", async () => {
  const files = {
    'lamps/index.js': `import { definePuzzle } from 'tablehand/puzzles';
      export default definePuzzle({ name: 'lamps', title: 'Lamps', preset: '2x1' });`,
    'lamps/rules.js': `export default {
      parseId: (id) => ({ width: parseInt(id), height: 1, lamps: id.split(':')[1] }),
      printId: ({ width, lamps }) => width + 'x1:' + lamps,
      draw: ({ lamps }) => [[...lamps]],
    };`,
    'lamps/think.js': `import { tap } from 'tablehand/puzzles/think';
      export default {
        solve: ({ id }) => ({
          solution: ['0'.repeat(parseInt(id))],
          gestures: [...id.split(':')[1]].flatMap((lamp, x) => (lamp === '1' ? [tap([x + 0.5, 0.5])] : [])),
        }),
      };`,
  };
  const { stdout, stderr } = await tablehandAmong(files, 'lamps', ['solve', '--json', '--game=lamps', '3x1:010']);
  expect(JSON.parse(stdout), stderr).toMatchObject({ game: 'lamps', gestures: [{ type: 'tap', x: 1.5, y: 0.5 }] });
});

test.for([
  ['a missing folder', {}, /names "mine", which is neither a folder nor an installed package/],
  ['a folder with no index', { 'mine/rules.ts': '' }, /mine\/ has no index/],
  ['a syntax error', { 'mine/index.ts': 'import "./rules.js";', 'mine/rules.js': '\nlet = = 1;' }, /rules\.js.*\(2:/],
  ['an index that exports no game', { 'mine/index.ts': 'export const a = 1;' }, /index\.ts .* no default export/],
  [
    'a bad definition',
    { 'mine/index.ts': index('my game', 'colour: 1, fields: { job: { score: z.int() } }') },
    /name: use 1 to 64.*fields\.job\.score: must be optional.*"colour"/,
  ],
  ["the name of a console's page", { 'mine/index.ts': index('history') }, /name "history" is taken by Tablehand/],
  [
    'what is taken',
    {
      'first/index.ts': index('dots', 'fields: { job: { boxes: z.int().optional() } }'),
      'mine/index.ts': index('dots', 'fields: { job: { boxes: z.int().optional(), state: z.int().optional() } }'),
    },
    /name "dots" is taken by Mine; fields\.job\.boxes is taken by Mine; fields\.job\.state is taken by Tablehand/,
  ],
])('%s is refused at start-up, in one sentence', async ([, files, sentence]) => {
  const games = 'first/index.ts' in files ? 'first,mine' : 'mine';
  const { status, stderr } = await tablehandAmong(files, games, ['vision', '--help']);
  expect(stderr).toMatch(sentence);
  expect([status, stderr.trimEnd().split('\n').length]).toEqual([2, 1]);
});

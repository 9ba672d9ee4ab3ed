// Photographs specimens of every game, and writes what each network is to learn from them. scripts/train calls this.
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { GAME_FOLDERS } from '../../../games/index.ts';
import { loadGames } from '../../../lib/games/load.ts';
import { range } from '../../../lib/geometry/statistics.ts';
import { BASIC_SET } from '../../../lib/imaging/grid/network.ts';
import { photograph } from '../../../lib/specimens/camera/photograph.ts';
import { seededDice } from '../../../lib/specimens/dice.ts';
import { anySource, loadSources } from '../../../lib/specimens/sources.ts';
import { finderExample } from './finder.ts';
import { gridExamples } from './grid.ts';
import { type Example, see } from './seen.ts';
import { textExamples } from './text.ts';

/** Pictures in each file. A run that was interrupted goes on with the first file that is missing. */
const PIECE = 250;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { first: { type: 'string' }, count: { type: 'string' }, only: { type: 'string', multiple: true } },
});
const [work, purpose] = positionals as [string, 'training' | 'calibration'];
const folder = join(work, purpose);
await mkdir(folder, { recursive: true });

await loadGames(GAME_FOLDERS);
const all = await loadSources();
const sources = all.filter(({ name }) => values.only?.includes(name) ?? true);

for (const piece of range(Math.ceil(Number(values.count) / PIECE))) {
  const first = Number(values.first) + piece * PIECE;
  if (existsSync(join(folder, `${first}.text.json`))) continue;
  const examples = { finder: [] as Example[], grid: [] as Example[], text: [] as Example[] };
  for (const seed of range(PIECE, first)) {
    const dice = seededDice(seed);
    const { pictures } = anySource(sources, dice);
    const seen = await see(await photograph(await pictures.draw(dice, 'trained'), dice));
    const set = seen.specimen.kind && (pictures.networks ?? BASIC_SET);
    const ofSet = ({ bytes, facts }: Example) => ({ bytes, facts: { ...facts, set } });
    examples.finder.push(ofSet(finderExample(seen, dice)));
    examples.grid.push(...gridExamples(seen, pictures.layers, dice).map(ofSet));
    examples.text.push(...textExamples(seen, dice).map(ofSet));
  }
  for (const [network, some] of Object.entries(examples)) await write(join(folder, `${first}.${network}`), some);
  console.log(`${purpose}: pictures ${first} to ${first + PIECE - 1}`);
}
for (const { pictures } of all) await pictures.close?.();

async function write(path: string, examples: Example[]): Promise<void> {
  if (examples.length > 0) await writeFile(`${path}.bin`, Buffer.concat(examples.flatMap(({ bytes }) => bytes)));
  let end = 0;
  const index = examples.map(({ bytes, facts }) => ({
    start: end,
    end: (end += bytes.reduce((sum, { length }) => sum + length, 0)),
    ...facts,
  }));
  await writeFile(`${path}.json`, JSON.stringify(index));
}

import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { GAME_FOLDERS } from '../../games/index.ts';
import { loadGames } from '../../lib/games/load.ts';
import { shippedFile } from '../../lib/system/installation.ts';
import { startPrivateLab } from '../benchmarks/labs/private-lab.ts';
import { PYTHON_MODELS, pythonModels } from '../clients/python-models.ts';
import { type OpenApi, referencePages } from './reference.ts';

await loadGames(GAME_FOLDERS);
writeFileSync(shippedFile(...PYTHON_MODELS), pythonModels());

const program = new Command('tablehand');
await (await import('../../services/cli/commands/all.ts')).addAllCommands(program);

const lab = await startPrivateLab();
const api = await fetch(`${lab.consoleUrl}/openapi.json`)
  .then((response) => response.json() as Promise<OpenApi>)
  .finally(() => lab.close());

for (const [name, text] of Object.entries(referencePages(program, api))) {
  writeFileSync(shippedFile('docs', 'reference', `${name}.md`), text);
}

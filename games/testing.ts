// The package's export `tablehand/testing`. A game is tested beside those that come with Tablehand, as it will run.
import { loadGames } from '../lib/games/load.ts';
import { GAME_FOLDERS } from './index.ts';

export { type Check, conformance } from '../lib/testing/conformance.ts';
export { type Action, type FakeTable, fakeTable, type FakeTableOptions } from '../lib/testing/fake-table.ts';

await loadGames(GAME_FOLDERS, '');

// A worker thread runs only built code, and the built solver has a list of games of its own.
import { GAME_FOLDERS } from '../../dist/games/index.js';
import { loadGames } from '../../dist/lib/games/load.js';

await loadGames(GAME_FOLDERS);

export { Searches } from '../../dist/services/solver/searches.js';
export { start as startSolver } from '../../dist/services/solver/service.js';

import { GAME_FOLDERS } from '../../games/index.ts';
import { loadGames } from '../../lib/games/load.ts';

await loadGames(GAME_FOLDERS);

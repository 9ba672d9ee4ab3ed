import { GAME_FOLDERS } from '../../../games/index.ts';
import { loadGames } from '../../../lib/games/load.ts';
import { shoot } from '../../../lib/simulation/camera/shoot.ts';
import { workerTask } from '../../../lib/work/workers.ts';

await loadGames(GAME_FOLDERS);

export default workerTask(shoot);
